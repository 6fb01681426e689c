#include "assignment/assignment.h"
