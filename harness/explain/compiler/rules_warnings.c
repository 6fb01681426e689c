/* Code that compiles but is probably wrong. With -Werror, each of these stops the build. */
#include "explain/compiler/rules.h"

/* The ';' must follow the keyword's own closing bracket, and not that of a call in its body. */
#define BRACKETED(inner) "[(]([^()]|" inner ")*[)]"
#define EMPTY_BODY(keyword)                                                                        \
    {                                                                                              \
        .said = "-Wmisleading-indentation|-Wempty-body",                                           \
        .written = keyword " *" BRACKETED(BRACKETED("[(][^()]*[)]")) " *; *[{]? *\r?$",            \
        .message = "the ';' at the end of this line is the whole body of the '" keyword "'",       \
        .hint = "Delete the ';', so that the lines below belong to it."                            \
    }
/* The two groups are the type that the conversion takes, and the argument's. */
#define FORMAT(takes, has)                                                                         \
    "^format .* type '(" takes ")',? but (the )?argument ([0-9]+ )?has type '(" has ")'"
#define NO_RETURN                                                                                  \
    "^control reaches end of non-void|^non-void function does not return|^no return statement"
#define PLAIN "[a-z ]*[a-z]"
#define CONVERSIONS "%d for an int, %ld for a long, %c for a char and %s for a string"

const struct compiler_rule rules_of_warnings[] = {
    /* Formats */
    {.said = FORMAT("char \\*", PLAIN),
     .written = "scanf *[(][^%]*%[0-9]*[s[][^%]*$",
     .message = "%s reads a whole word, so it needs an array of char, and this is a single value",
     .hint = "Declare an array, like char word[80]. For one character, use %c and a '&'."},
    {.said = FORMAT("char \\*", PLAIN),
     .written = "scanf *[(].*%[0-9]*[s[]",
     .message = "scanf is given a single value, where it needs a place to store into",
     .hint = "%s needs an array of char. For %c, write '&' before the variable's name."},
    {.said = FORMAT(PLAIN " \\*", PLAIN),
     .written = "scanf",
     .message = "scanf needs the address of the variable: a '&' is missing",
     .hint = "Write '&' before the variable's name, so that scanf can store into it."},
    {.said = FORMAT("char \\*", "char \\(\\*\\)[^']*"),
     .message = "an array that is used with %s needs no '&'",
     .hint = "Delete the '&': the array's name is already its address.",
     .minor = true},
    {.said = FORMAT(PLAIN, PLAIN " \\*"),
     .written = "printf.*, *&",
     .message = "printf is given the address of a variable, and needs its value",
     .hint = "Delete the '&': only scanf needs one."},
    {.said = FORMAT(PLAIN, PLAIN " \\*"),
     .message = "a % conversion for one $1 is given an array or a pointer",
     .hint = "Give it one element, like a[i], or print a whole string with %s."},
    {.said = FORMAT("char \\*", PLAIN),
     .message = "%s prints a string, and is given a single value",
     .hint = "Use %c for one character and %d for an int, or give %s the whole array."},
    {.said = FORMAT("int \\*", "(long |unsigned |short )+(int )?\\*") "|" FORMAT(
         "(unsigned |long |int)+", "(unsigned |long ?|int|short|char)+") "|" FORMAT("[a-z ]+",
                                                                                    "size_t"),
     .message = "a % conversion is for another size or sign of whole number than its argument",
     .hint = "Use %d for an int, %ld for a long, %u for an unsigned, and %lu for what strlen or "
             "sizeof gives."},
    {.said = FORMAT(PLAIN " \\*", PLAIN " \\*"),
     .written = "scanf",
     .message = "a % conversion here reads the type $1, into a variable of the type $4",
     .hint = "In scanf, use %d for an int, %f for a float, %lf for a double and %c for a char."},
    {.said = FORMAT(PLAIN, PLAIN),
     .message = "a % conversion here prints the type $1, and is given the type $4",
     .hint = "In printf, use %d for an int, and %f for a float or a double. An int divided by an "
             "int is an int."},
    {.said = "^format '[^']*' expects argument|^format specifies type",
     .message = "a % conversion does not match the type of its argument",
     .hint = "Use " CONVERSIONS "."},
    {.said = "^format '[^']*' expects a matching|^more '%' conversions",
     .message = "the format has more % conversions than there are arguments",
     .hint = "Give one argument for each %, and delete any % that is not needed."},
    {.said = "^too many arguments for format|^data argument not used by format",
     .message = "there are more arguments than % conversions in the format",
     .hint =
         "Give one % conversion for each argument, or delete the arguments that are not meant."},
    {.said = "-Wformat",
     .message = "the format of this call is not well formed",
     .hint = "Start with a string in double quotes, and use " CONVERSIONS ". Write %% for a '%'."},

    /* Conditions */
    {.said = "assignment used as truth value|result of an assignment as a condition",
     .written = "[^=!<>]= *f?getc(har)? *[(][a-z]*[)] *[!=]=",
     .message = "this stores the result of the comparison, and not the character",
     .hint = "Put the assignment in brackets of its own: (c = getchar()) != EOF."},
    {.said = "assignment used as truth value|result of an assignment as a condition",
     .message = "this condition assigns with '=', where '==' would compare",
     .hint = "Write '==' to test whether two values are equal. If you mean to assign, put it in "
             "brackets and compare the result."},
    {.said = "^comparison between pointer and integer|^(result of )?comparison .* string literal",
     .written = "[=!]= *\"|\" *[=!]=",
     .message = "'==' and '!=' cannot compare with a string in double quotes",
     .hint = "One character goes in single quotes, like 'A'. Compare strings with strcmp."},
    {.said =
         "^comparison between (two arrays|pointer and)|^ordered comparison (between|of) pointer",
     .message = "this compares the address of an array or a pointer, and not what it holds",
     .hint = "Compare one element, like s[i], or whole strings with strcmp."},
    {.said = "comparisons like 'X<=Y<=Z'|chained comparison|with (boolean expression|expression of"
             " type '(_B|b)ool') is always",
     .written = "[<>][^&|]*[<>]",
     .message = "C reads a < b < c as (a < b) < c, which compares 0 or 1 with c",
     .hint = "Write two comparisons: a < b && b < c."},
    {.said = "around '&&' within '[|][|]'|^'&&' within '[|][|]'",
     .message = "this condition mixes && and || with no brackets, and && is worked out first",
     .hint = "Add brackets to show which parts belong together, and check that you mean ||."},
    {.said = "around comparison in operand of '([&|])'|^([&|]) has lower precedence|"
             "use of bitwise '([&|])' with boolean",
     .message = "a single '$' works on bits, and is used here beside a comparison",
     .hint = "To join two conditions, write '$$'. If you mean bits, add brackets."},
    {.said = "-W(parentheses|logical-not-parentheses)",
     .message = "the operators here may not be worked out in the order that you mean",
     .hint = "Add brackets to show which parts belong together."},
    {.said = "-Wsign-compare",
     .message =
         "this compares a signed number with an unsigned one, such as strlen or sizeof gives",
     .hint = "Keep the length in an int first, and compare with that."},
    {.said = "-W(type-limits|bool-compare|tautological[a-z-]*|address|pointer-bool-conversion)]",
     .message = "this test always comes out the same way",
     .hint =
         "Check the types on both sides, and that a function has its ( ) and an array its index."},
    {.said = "-Wdangling-else",
     .message = "an 'else' here belongs to the nearest 'if', however it is indented",
     .hint = "Put braces around the body of the outer 'if'."},
    EMPTY_BODY("if"),
    EMPTY_BODY("while"),
    EMPTY_BODY("for"),
    {.said = "-Wmisleading-indentation|-Wempty-body",
     .message = "a statement is indented as if it were under an if, an else or a loop, but is not",
     .hint = "Put braces around all the statements that belong under it, or indent that one less."},
    {.said = "-Wimplicit-fallthrough",
     .message = "this case runs on into the next one",
     .hint = "End it with break;"},

    /* Statements */
    {.said =
         "^statement with no effect|(comparison|expression) result unused|^value computed is not",
     .written = "for *[(] *[A-Za-z_0-9]+ *;",
     .message = "the first part of this for does nothing",
     .hint = "Give the variable its first value there, or leave that part empty.",
     .minor = true},
    {.said =
         "^statement with no effect|(comparison|expression) result unused|^value computed is not",
     .message = "this statement has no effect: it works out a value, and does nothing with it",
     .hint = "To store a value, write a single '='. To call a function, put ( ) after its name."},
    {.said = "comma (expression|operator) has no effect",
     .message = "a ',' here throws away a value",
     .hint = "Join conditions with && or ||, and write a decimal point as '.'."},
    {.said = "'" NAME "' [a-z ]*uninitialized",
     .message = "'$' may be read before it is given a value",
     .hint = "A local variable does not start at 0. Give it a value, or read one into it, first."},
    {.said = NO_RETURN "|^implicit '0' return value",
     .proviso = IF_IN_MAIN,
     .message = "main ends with no return, which the C90 of this course asks for",
     .hint = "Put return 0; before the last '}' of main.",
     .names_course = true},
    {.said = NO_RETURN,
     .proviso = IF_RESULT_USED,
     .message = "'$' can reach its end without returning a value",
     .hint = "End every path through it with a return: the caller uses its result."},
    {.said = NO_RETURN,
     .message = "this function promises a value, and can end without returning one",
     .hint = "Make it void, or end every path through it with a return."},
    {.said = "-Wsequence-point|-Wunsequenced",
     .message = "this changes a variable and uses it again, in an order that C does not define",
     .hint = "Put the ++ or -- in a statement of its own: i++ needs no 'i ='."},
    {.said = "-Wdiv(ision)?-by-zero",
     .message = "this divides by zero",
     .hint = "Check the number after the / or the %."},
    {.said = "-Winfinite-recursion",
     .message = "this function calls itself on every path, so it never returns",
     .hint = "Give it a case in which it returns without calling itself."},

    /* Values */
    {.said = "-Wmultichar|character constant too long|multi-character",
     .message = "single quotes hold one character, and these hold more",
     .hint = "Put text in double quotes. A newline is '\\n', with a backslash."},
    {.said = "^unknown escape sequence",
     .message = "a backslash here is followed by a character that makes no escape",
     .hint = "Write \\n for a newline, \\\\ for a backslash, and %% for a '%' in a format."},
    {.said = "-Wint-conversion",
     .written = "^[^\"(]*[^=!<>]= *\".{1,2}\" *;",
     .message = "text in double quotes is a string, and this needs one character",
     .hint = "Put one character in single quotes, like 'A'."},
    {.said = "-Wint-conversion",
     .message = "this mixes up a single value and an array or a pointer",
     .hint = "Compare both sides with their declarations: a is a whole array, a[i] one element and "
             "&x an address."},
    {.said = "incompatible-pointer-types]|-Wpointer-sign",
     .message = "a pointer or an array here has the wrong type for where it goes",
     .hint = "Compare it with the declaration: an array, one of its elements and an address all "
             "have different types."},
    {.said = "discards[^\n]* qualifier",
     .message = "this hands something const to a place that could change it",
     .hint = "Declare that pointer or parameter const too."},
    {.said = "-Wreturn-local-addr|-Wreturn-stack-address",
     .message = "this returns the address of a local variable, which is gone after the return",
     .hint = "Let the caller pass in the array to fill."},
    {.said = "-Wsizeof-(array-argument|pointer-div)",
     .message = "sizeof gives the size of a pointer here, and not of the array",
     .hint = "Pass the array's length as another parameter."},
    {.said =
         "^excess elements|initializer-string for .*too long|-Warray-bounds|-Wstringop-overflow|"
         "-Wfortify-source",
     .message = "this goes past the end of an array",
     .hint =
         "An array of N elements runs from 0 to N - 1, and a string needs one more for its '\\0'."},
    {.said = "-W(overflow|constant-conversion|integer-overflow|literal-conversion)]",
     .message = "this value does not fit the type that is to hold it",
     .hint = "Use a type that can hold it, such as long or double."},
    {.said = "-Wchar-subscripts",
     .message = "a char is used as an index, and a char can be negative",
     .hint = "Keep the index in an int."},
    {.said = "-Wabsolute-value",
     .message = "this absolute value is for another type than its argument",
     .hint = "Use abs for an int, labs for a long and fabs for a double."},

    /* Tidiness */
    {.said = "^return type of 'main' is not|^'main' must return|-Wmain",
     .message = "main should return an int, and take no parameters but the standard ones",
     .hint = "Write int main(void), and end it with return 0.",
     .minor = true},
    {.said = "'" NAME "' set but not used",
     .message = "'$' is given a value, but that value is never read",
     .hint = "Use it where you meant to, or delete it with its assignments. Keep any call that "
             "stands on their right.",
     .minor = true},
    {.said = "^unused parameter '" NAME "'",
     .message = "the parameter '$' is never used",
     .hint = "Use it where you meant to, or take it out of the function and its calls.",
     .minor = true},
    {.said = "^unused (variable|function|label) '" NAME "'|'" NAME "' [a-z]+ but not used",
     .message = "'$' is never used",
     .hint = "Delete it, unless you meant to use it.",
     .minor = true},
    {.said = "^ignoring return value of",
     .message = "the result of this call is not looked at",
     .hint = "Test it: scanf gives the number of values that it read.",
     .minor = true},
    {.said = "-W(strict-prototypes|old-style-definition|deprecated-non-prototype)",
     .message = "this function's heading does not give the types of its parameters",
     .hint = "Write each parameter with its type between the ( ), or void if there are none.",
     .minor = true},
    {.said = "-Wshadow",
     .message = "this variable hides another of the same name",
     .hint = "Rename one. To change the outer variable, leave out the type.",
     .minor = true},
    {.said = "-Wnewline-eof",
     .message = "the last line of this file does not end with a newline",
     .hint = "Press Enter at the end of the last line.",
     .minor = true},
    {.said = "^extra tokens at end of '?#",
     .message = "there is something more after this directive",
     .hint = "An #include has no ';', and a line to itself.",
     .minor = true},

    {.said = "^([^\n]*)", .message = "the compiler says: $", .minor = true},
    {0},
};
