from kernlint.cli import main

main(prog_name="kernlint")
