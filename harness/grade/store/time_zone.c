/* The zone's own file is copied, since a machine may have no name for its zone, or know no others.
 */
#include "grade/store/time_zone.h"

#include <stdlib.h>
#include <time.h>

#include "base/file.h"
#include "grade/store/store.h"

#define ZONE_FILE STORE_FOLDER "/time-zone"
#define ZONE_MAGIC "TZif"

enum { LARGEST_ZONE = 1 << 20 };

void time_zone_enter(struct time_zone *zone, const char *dir)
{
    char *path = path_join(dir, ZONE_FILE), *real = realpath(path, NULL);
    struct buf kept = {0};
    struct error absent;

    *zone = (struct time_zone){real && file_read(real, LARGEST_ZONE, &kept, &absent) == 0,
                               xstrdup(getenv("TZ"))};
    if (real && zone->is_kept)
        setenv("TZ", bytes_start_with(buf_bytes(&kept), ZONE_MAGIC) ? real : buf_string(&kept), 1);
    tzset();
    buf_release(&kept);
    free(real);
    free(path);
}

void time_zone_leave(struct time_zone *zone)
{
    if (zone->is_kept && zone->given)
        setenv("TZ", zone->given, 1);
    else if (zone->is_kept)
        unsetenv("TZ");
    tzset();
    free(zone->given);
    *zone = (struct time_zone){0};
}

int time_zone_keep(const struct time_zone *zone, const char *dir, struct error *err)
{
    const char *given = getenv("TZ"), *folder = getenv("TZDIR");
    const char *name = given ? given + (*given == ':') : "/etc/localtime";
    struct buf rules = {0};

    char *path =
        *name == '/' ? xstrdup(name) : path_join(folder ? folder : "/usr/share/zoneinfo", name);
    /* Such as "CET-1CEST", which names no file. */
    if (file_read(path, LARGEST_ZONE, &rules, err) < 0)
        buf_add_string(&rules, *name == '/' ? "UTC0" : name);

    int result = zone->is_kept ? 0 : store_write(dir, ZONE_FILE, buf_bytes(&rules), err);
    buf_release(&rules);
    free(path);
    return result;
}
