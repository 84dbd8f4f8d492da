// The table of metrics. To add one, declare its row and list it.
#include "metrics/metric.h"

const gb_metric *const gb_metrics[] = {
    NULL,
};
