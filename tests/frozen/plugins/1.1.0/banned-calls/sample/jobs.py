import os


def run(formula: str) -> float:
    # Neither this eval(formula) nor the one in the string is a call.
    print("eval(formula)")
    os.system("sync")
    return eval(formula)
