// The table of metrics. To add one, declare its row and list it.
#include "metrics/metric.h"
#include "metrics/model.h"
#include "metrics/se.h"

const gb_metric *const gb_metrics[] = {
    &gb_se_metric,
    &gb_model_metric,
    NULL,
};
