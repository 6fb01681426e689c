#include "model/route.h"

#include <stdlib.h>

void trail_release(struct trail *trail)
{
    for (size_t i = 0; i < trail->count; i++)
        free(trail->steps[i].text);
    free(trail->steps);
    free(trail->name);
    branch_release(&trail->why);
    *trail = (struct trail){0};
}

void branch_release(struct branch *branch)
{
    free(branch->condition);
    free(branch->label);
    scene_release(&branch->scene);
    *branch = (struct branch){0};
}

void route_release(struct route *route)
{
    trail_release(&route->trail);
    trail_release(&route->array);
    trail_release(&route->tested);
    free(route->function);
    free(route->returned);
    free(route->formula.name);
    free(route->bound.name);
    free(route->held_back);
    free(route->boundary.subject);
    branch_release(&route->choice);
    branch_release(&route->bypass.test);
    branch_release(&route->turn);
    branch_release(&route->idle_loop);
    branch_release(&route->idle_if);
    *route = (struct route){0};
}
