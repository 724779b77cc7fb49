from agentgate.cli import main

main()
