/* What stands in front of each hooked file (hooks.h). Each macro works its operand out once, and
 * has the operand's value. The letters are those of `struct probe_event`. */
#ifndef CGRADE_END
#ifdef CGRADE_ONLY_COUNTS
extern unsigned long long cgrade_progress;
#define cgrade_end(site) ((void)(cgrade_progress += (site) + 1))
#define cgrade_note(site, ...) cgrade_end(site)
#define cgrade_lend(...)
#define cgrade_settle(count)
#define cgrade_unset(...)
#else
void cgrade_end(unsigned site);
void cgrade_note(unsigned site, const volatile void *at, unsigned long size, int type);
void cgrade_lend(unsigned site, const volatile void *at, unsigned long size, int type, int number);
void cgrade_settle(long count);
void cgrade_unset(const volatile void *at, unsigned long size);
#endif

#define CGRADE_IS_POINTER(x) \
    (__builtin_classify_type(x) == 5 && \
     __builtin_types_compatible_p(__typeof__(x), __typeof__((0, x))))
#define CGRADE_TYPE(x) \
    _Generic(x, char: 'c', float: 'f', double: 'f', long double: 'f', \
             signed char: 'i', short: 'i', int: 'i', long: 'i', long long: 'i', _Bool: 'u', \
             unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u', \
             unsigned long long: 'u', default: CGRADE_IS_POINTER(x) * 'p')
#define CGRADE_NOTE(site, x) cgrade_note(site, &x, sizeof x, CGRADE_TYPE(x))
/* A call that reads nothing may yet be under way at a pause. */
#define CGRADE_BEGIN(site) cgrade_note(site, "", 0, 0)
#define CGRADE_END(site) cgrade_end(site)

#define CGRADE_READ(site, ...) \
    ({ __auto_type cgrade_at = &(__VA_ARGS__); __auto_type cgrade_it = *cgrade_at; \
       CGRADE_NOTE(site, *cgrade_at); cgrade_it; })
#define CGRADE_SET(site, target, ...) \
    ({ __auto_type cgrade_to = &target; __auto_type cgrade_it = (0, (*cgrade_to) __VA_ARGS__); \
       CGRADE_NOTE(site, *cgrade_to); cgrade_it; })
#define CGRADE_RESULT(site, ...) \
    ({ __auto_type cgrade_it = (__VA_ARGS__); CGRADE_NOTE(site, cgrade_it); cgrade_it; })
#define CGRADE_STRING(site, ...) \
    ({ __auto_type cgrade_it = (0, __VA_ARGS__); \
       cgrade_note(site, _Generic(cgrade_it, char *: cgrade_it, const char *: cgrade_it, default: 0), \
                   0, 's'); cgrade_it; })

/* For a library function that stores through its arguments. */
#define CGRADE_LEND(site, number, char_type, ...) \
    ({ __auto_type cgrade_at = (__VA_ARGS__); \
       cgrade_lend(site, cgrade_at, sizeof *cgrade_at, \
                   CGRADE_TYPE(*cgrade_at) == 'c' ? char_type : CGRADE_TYPE(*cgrade_at), number); \
       cgrade_at; })
#define CGRADE_STORE(...) \
    ({ __auto_type cgrade_it = (__VA_ARGS__); cgrade_settle((long)cgrade_it); cgrade_it; })

/* Steps that have a result. */
#define CGRADE_STEP(site, type, ...) \
    ({ type cgrade_it = (__VA_ARGS__); CGRADE_NOTE(site, cgrade_it); cgrade_end(site); cgrade_it; })
#define CGRADE_TEST(site, ...) CGRADE_STEP(site, int, !!(__VA_ARGS__))
#define CGRADE_SWITCH(site, ...) CGRADE_STEP(site, __auto_type, 0, __VA_ARGS__)
#define CGRADE_RETURN(site, ...) CGRADE_STEP(site, cgrade_result_type, __VA_ARGS__)

/* The tracer fills the other variables when their function starts. */
#define CGRADE_ARRAY(x) ({ cgrade_unset(x, !__builtin_constant_p(sizeof x) * sizeof x); })
#endif
#line 1
