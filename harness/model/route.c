#include "model/route.h"

#include <stdlib.h>

void trail_release(struct trail *trail)
{
    for (size_t i = 0; i < trail->count; i++)
        free(trail->steps[i].text);
    free(trail->steps);
    free(trail->name);
    *trail = (struct trail){0};
}

void branch_release(struct branch *branch)
{
    free(branch->condition);
    scene_release(&branch->scene);
    *branch = (struct branch){0};
}

void route_release(struct route *route)
{
    trail_release(&route->trail);
    free(route->function);
    free(route->held_back);
    branch_release(&route->choice);
    branch_release(&route->bypass.test);
    branch_release(&route->turn);
    branch_release(&route->idle_loop);
    branch_release(&route->idle_if);
    *route = (struct route){0};
}
