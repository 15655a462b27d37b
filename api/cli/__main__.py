from rescind.api.cli import main

main()
