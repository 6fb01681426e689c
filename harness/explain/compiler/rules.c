/* Errors that come from where the program is compiled: the system, the course's own code and the
 * standard that its flags choose. */
#include "explain/compiler/rules.h"

#include "base/alloc.h"

#define NO_HEADER(names) "^(" names "): No such file|^'(" names ")' file not found"
#define NOT_LINKED(names) "undefined reference to .(" names ")'|undefined symbol: (" names ")$"
#define LINKED_TWICE "^multiple definition of ." NAME "'|^duplicate symbol: " NAME
#define C90 "this course follows C90, "

#define CPP_MESSAGE "this is C++, but the program is compiled as C"
#define CPP_HINT                                                                                   \
    "Use <stdio.h> with printf and scanf, and pointers in place of references. Compile it "        \
    "yourself with gcc, not g++."

const struct compiler_rule rules_of_setting[] = {
    /* Written for another compiler or system */
    {.said = NO_HEADER("conio\\.h"),
     .message = "conio.h exists only on Windows and DOS",
     .hint = "Delete this line, and any calls to getch() or clrscr(): the program needs neither.",
     .not_portable = true},
    {.said = NO_HEADER("[Ww]indows\\.h|dos\\.h|io\\.h|process\\.h|tchar\\.h|stdafx\\.h|pch\\.h"),
     .message = "$ exists only on Windows, and your program is compiled on Linux",
     .hint = "Delete this line, and use only the standard C library.",
     .not_portable = true},
    {.said = NO_HEADER("[a-z_]+|bits/stdc\\+\\+\\.h|iostream\\.h"),
     .written = "stream|iomanip|vector|algorithm|bits/|<string>|<c(std[a-z]+|string|math)>",
     .message = CPP_MESSAGE,
     .hint = CPP_HINT,
     .not_portable = true},
    {.said = UNKNOWN("cout|cin|endl|std|using|namespace|class|template|new|delete|vector"),
     .message = CPP_MESSAGE,
     .hint = CPP_HINT,
     .derails = true,
     .not_portable = true},
    {.said = "^expected",
     .written = "std::|[(,] *(int|char|long|bool|double|float) *& *[A-Za-z_]",
     .message = CPP_MESSAGE,
     .hint = CPP_HINT,
     .derails = true,
     .not_portable = true},
    {.said = NOT_LINKED("[a-z]*scanf_s|[a-z]*printf_s|gets_s|str[a-z]+_s|fopen_s"),
     .message = "'$' exists only in Microsoft's C library",
     .hint = "Use the standard function, whose name has no _s and which takes no extra size "
             "argument. Visual Studio accepts it after #define _CRT_SECURE_NO_WARNINGS.",
     .blame = BLAME_FIRST_USE,
     .not_portable = true},
    {.said = NOT_LINKED("_?[il]toa"),
     .message = "'$' is not part of standard C, and Linux does not have it",
     .hint = "Print the number with printf, or write it into a string with snprintf.",
     .blame = BLAME_FIRST_USE,
     .not_portable = true},
    {.said = NOT_LINKED("_?getche?|clrscr|_?kbhit|Sleep|strrev|strupr|strlwr|_?stricmp|strcmpi"),
     .message = "'$' is not part of standard C, and Linux does not have it",
     .hint = "Delete the call, or do its job with the standard library.",
     .blame = BLAME_FIRST_USE,
     .not_portable = true},
    {.said = IMPLICIT("gets") "|the .(gets)' function is dangerous",
     .message = "'gets' was dropped from C, because it cannot know how big your array is",
     .hint = "Read a word with scanf, or a line with fgets.",
     .blame = BLAME_FIRST_USE},

    /* Missing pieces */
    {.said = NO_HEADER("[^:']+"),
     .proviso = IF_COURSE_CODE,
     .message = "the course's ~ needs your \"$\", which is not among your files",
     .hint = "Hand in that file too, under exactly that name."},
    {.said = NO_HEADER("[^:']+"),
     .written = "\"",
     .message = "\"$\" is not among the files that are compiled",
     .hint = "Check its name, and hand it in too. Or copy what you need from it into this file, "
             "and delete the #include."},
    {.said = NO_HEADER("[^:']+"),
     .message = "there is no header called <$>",
     .hint = "Check the spelling. The usual ones are <stdio.h>, <stdlib.h> and <string.h>."},
    {.said = "empty translation unit|requires a translation unit to contain",
     .message = "this file has no code in it",
     .hint = "Check that you saved it, that it is the right file, and that it is not all inside a "
             "comment.",
     .names_course = true},
    {.said = NOT_LINKED("main|__real_main"),
     .message = "there is no function called 'main', so the program has nowhere to start",
     .hint = "Hand in the whole program, with int main(void): lower case, and not static."},
    {.said = NOT_LINKED(ANY_NAME),
     .proviso = IF_STATIC,
     .message = "'$' is static, so no other file can call it",
     .hint = "Delete the word static from its definition and its prototype.",
     .blame = BLAME_DECLARATION},
    {.said = NOT_LINKED(ANY_NAME),
     .proviso = IF_INLINE,
     .message = "'$' is only defined inline, which in C gives it no body that can be called",
     .hint = "Delete the word inline, or write static inline.",
     .blame = BLAME_DECLARATION},
    {.said = NOT_LINKED(ANY_NAME),
     .proviso = IF_COURSE_CALLS,
     .message = "the course's ~ uses '$', and your files do not define it",
     .hint = "Define it with exactly the name and the types that the statement gives, capitals "
             "included.",
     .suggests = true},
    {.said = NOT_LINKED(ANY_NAME),
     .message = "'$' is used here, but it is not defined anywhere",
     .hint = "Check its spelling and capitals. If it is your own function, it needs a body as "
             "well as a prototype.",
     .blame = BLAME_FIRST_USE,
     .suggests = true},

    /* The course's own code */
    {.said = LINKED_TWICE "|^redefinition of '" NAME "'",
     .proviso = IF_COURSE_DEFINES,
     .message = "'$' is already defined in the course's ~",
     .hint = "Delete your own, or give it another name.",
     .blame = BLAME_DECLARATION},
    {.said = LINKED_TWICE,
     .message = "'$' is defined in more than one file",
     .hint = "Define it in one .c file. A header holds only its prototype, or for a variable an "
             "extern declaration; and #include only headers.",
     .blame = BLAME_DECLARATION},
    {.said = IMPLICIT(ANY_NAME) "|" UNKNOWN(ANY_NAME),
     .proviso = IF_COURSE_CODE,
     .message = "the course's ~ uses '$', which has not been declared by then",
     .hint = "Declare it in your file or header, with exactly the name that the statement gives."},
    {.said = "^conflicting types for '" NAME "'|^static declaration of '" NAME "' follows",
     .proviso = IF_COURSE_NOTED,
     .message = "'$' does not match its declaration in the course's ~",
     .hint = "Give it exactly the result and the parameters that are declared there."},
    {.said = "^conflicting types for '" NAME "'|^too [a-z]+ arguments to function '" NAME "'|"
             "^too [a-z]+ arguments.*\n'" NAME "' declared here|argument [0-9]+ of '" NAME "'",
     .proviso = IF_COURSE_CODE,
     .message = "your '$' does not have the types that the course's ~ expects",
     .hint = "Give it exactly the result and the parameters that the statement does.",
     .blame = BLAME_DECLARATION},
    {.said = "^([^\n]*)",
     .proviso = IF_COURSE_CODE,
     .message = "the course's ~ does not compile together with your code",
     .hint = "Compare your names and types with the statement's, and check that the code before "
             "each #include, and at the end of each file, is complete.",
     .derails = true},

    /* C90 */
    {.said = "loop initial declarations|variable declaration in for loop",
     .message = C90 "where a variable cannot be declared inside for (...)",
     .hint = "Declare it at the top of the function, and write for (i = 0; ...).",
     .derails = true,
     .names_course = true},
    {.said = "mixed declarations and code|mixing declarations and code",
     .message = C90 "where a declaration cannot come after a statement",
     .hint = "Move the declaration to the top of its { } block, and leave any assignment here. "
             "Even a stray ';' counts as a statement.",
     .names_course = true},
    {.said = "C\\+\\+ style comments|// comments are not allowed",
     .message = C90 "which has no // comments",
     .hint = "Write each comment between /* and */.",
     .derails = true,
     .names_course = true},
    {.said = "variable length array|forbids array .* size can.t be evaluated",
     .message = "in this course, the size of an array must be a constant",
     .hint = "Use the largest size that the statement allows, named with #define: a variable will "
             "not do, even a const one.",
     .names_course = true},
    {.said = "C90 does not support 'long long'|'long long' is an extension|C99 long long",
     .message = C90 "which has no long long",
     .hint = "Use long, and %ld.",
     .names_course = true},
    {.said = "C90 does not support the '%l([efg])' [a-z_]*printf",
     .message = C90 "where printf has no %l$",
     .hint = "Print a double with %$. Only scanf needs the l.",
     .names_course = true},
    {.said = "not computable at load time|initializer for aggregate is not a compile-time",
     .message = C90 "where the values between { } must be constants",
     .hint = "Declare the variable first, then give each element its value.",
     .names_course = true},
    {.said = "^ISO C9?0? (forbids|does not [a-z]+) ([^\n[]*[^\n[ ])",
     .message = "the standard C that this course asks for does not allow $2",
     .hint = "Write this line in another way: your own compiler may accept more than the standard.",
     .names_course = true},
    {.said = "^([^\n0]*) (is|are) an? (C99|C11|C2x|C23|GNU)[- a-z]* (feature|extension)",
     .message = "the standard C that this course asks for does not have $1",
     .hint = "Write this line in another way: your own compiler may accept more than the standard.",
     .names_course = true},
    {0},
};

const struct compiler_rule *compiler_rule_at(size_t index)
{
    static const struct compiler_rule *const tables[] = {rules_of_setting, rules_of_syntax,
                                                         rules_of_meaning, rules_of_warnings};

    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct compiler_rule *rule = tables[i]; rule->said; rule++)
            if (index-- == 0)
                return rule;
    return NULL;
}
