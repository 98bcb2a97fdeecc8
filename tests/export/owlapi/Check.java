import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.RDFParserMetaData;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Loads a file as Protege does. Prints one finding a line: its kind, a space, and its text in Base64. */
public class Check {
    public static void main(String[] arguments) throws Exception {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        // An import is a finding, and is never fetched.
        manager.getIRIMappers().add(iri -> {
            throw new IllegalStateException("The file imports " + iri);
        });
        OWLOntology ontology = manager.loadOntologyFromOntologyDocument(new File(arguments[0]));
        OWLDocumentFormat format = manager.getOntologyFormat(ontology);
        print("syntax", format.getKey());
        for (Object violation : new OWL2DLProfile().checkOntology(ontology).getViolations()) {
            print("problem", violation);
        }
        if (format.getOntologyLoaderMetaData() instanceof RDFParserMetaData) {
            RDFParserMetaData parsed = (RDFParserMetaData) format.getOntologyLoaderMetaData();
            parsed.getUnparsedTriples().forEach(triple -> print("problem", "Unparsed triple: " + triple));
        }
        for (OWLAxiom axiom : ontology.getAxioms()) {
            print("axiom", axiom);
        }
        for (OWLAnnotationAssertionAxiom axiom : ontology.getAxioms(AxiomType.ANNOTATION_ASSERTION)) {
            if (axiom.getProperty().isLabel()) {
                print("label", axiom.getSubject() + " " + axiom.getValue().asLiteral().get().getLiteral());
            }
        }
    }

    static void print(String kind, Object text) {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        System.out.println(kind + " " + Base64.getEncoder().encodeToString(bytes));
    }
}
