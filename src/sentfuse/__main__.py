from sentfuse._cli import main

main()
