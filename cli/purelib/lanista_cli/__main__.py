from lanista_cli import main

main()
