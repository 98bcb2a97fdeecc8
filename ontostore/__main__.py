from ontostore.cli import main

main()
