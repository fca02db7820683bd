"""Writes a C program that prints what the compiler makes of the API, for each language's tests to compare with.

Its lines are `struct NAME SIZE`, `field STRUCT NAME OFFSET`, `constant NAME VALUE` and `function NAME`.
"""
from .api import NOTICE, Api


def program(api: Api) -> str:
    prints = []
    for struct in api.structs.values():
        prints.append(f'printf("struct {struct.name} %zu\\n", sizeof({struct.name}));')
        prints += [f'printf("field {struct.name} {field.name} %zu\\n", offsetof({struct.name}, {field.name}));'
                   for field in struct.fields]
    prints += [f'printf("constant {one.name} %.17g\\n", (double){one.name});' for one in api.constants]
    prints += [f'puts("function {function.name}");' for function in api.functions]
    return "\n".join([f"// {NOTICE}", "#include <gamecore/gamecore.h>", "#include <stdio.h>", "int main(void) {",
                      *prints, "return 0;", "}", ""])
