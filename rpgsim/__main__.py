from rpgsim.cli import main

main()
