// The build and the machine, as a run record states them.
#pragma once

#include "bench/record.h"

bool gb_run_note_provenance(gb_run *run); // false when memory runs out
