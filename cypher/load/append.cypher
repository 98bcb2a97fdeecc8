// Run in one transaction: a few more assignments join the loaded data, with their new totals.
UNWIND $spellings AS facts
MERGE (spelling:Spelling {text: facts.text}) ON CREATE SET spelling.name = facts.name, spelling.ontostore = $generation
WITH spelling, facts
MATCH (tag:Tag {id: facts.concept})
MERGE (spelling)-[:SPELLS]->(tag);
UNWIND $items AS facts
MERGE (item:Item {id: facts.item}) ON CREATE SET item.ontostore = $generation
SET item.title = facts.title, item.link = facts.link
WITH item, facts
UNWIND facts.tags AS given
MATCH (spelling:Spelling {text: given.text})
MERGE (item)-[tagged:TAGGED]->(spelling)
SET tagged.count = given.count;
