// What the runtime's tests call in Highway's compiled part, for a build with one instruction set.
#include "runtime/simd.h"
// Highway comes after its settings.
#include <hwy/targets.h>

int64_t hwy::SupportedTargets() { return HWY_STATIC_TARGET; }

void hwy::SetSupportedTargetsForTest(int64_t /*targets*/) {}
