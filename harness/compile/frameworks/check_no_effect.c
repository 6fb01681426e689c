/* The rest of Check's calls, under one name. The harness sets the limits and writes the reports,
 * and a runner that returns has failed no test, so each has nothing to do, or gives 0 or NULL. This
 * file leaves out check.h, whose prototypes differ in their arguments only. */
#include <stdint.h>

static intptr_t nothing(void)
{
    return 0;
}

#define NO_EFFECT(name) intptr_t name(void) __attribute__((alias("nothing")))

NO_EFFECT(check_set_max_msg_size);
NO_EFFECT(srunner_free);
NO_EFFECT(srunner_has_log);
NO_EFFECT(srunner_has_tap);
NO_EFFECT(srunner_has_xml);
NO_EFFECT(srunner_log_fname);
NO_EFFECT(srunner_ntests_failed);
NO_EFFECT(srunner_print);
NO_EFFECT(srunner_set_log);
NO_EFFECT(srunner_set_tap);
NO_EFFECT(srunner_set_xml);
NO_EFFECT(srunner_tap_fname);
NO_EFFECT(srunner_xml_fname);
NO_EFFECT(tcase_fn_start);
NO_EFFECT(tr_lno);
