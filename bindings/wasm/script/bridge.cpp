#include "script/bridge.h"

#include <algorithm>
#include <cstdlib>

#include "pipeline/error_codes.h"
#include "scene/questions/inquiry.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
// clang-format off
EM_JS(char*, sinew_script_serve, (const char* parcel), { return Module['serve'](parcel); });
// clang-format on
#else  // As the linter reads it.
extern "C" char* sinew_script_serve(const char* parcel);
#endif

namespace sinew::script {
namespace {

using Allocation = std::unique_ptr<char, decltype(&std::free)>;

Error error_from_script(const Value& told) {
  using scenes::text_at;
  const auto& names = kErrorCodeNames;
  const auto index = static_cast<size_t>(std::ranges::find(names, text_at(told, "code")) - names.begin());
  return {index < names.size() ? static_cast<ErrorCode>(index) : ErrorCode::kInputOutput, text_at(told, "file"),
          text_at(told, "place"), text_at(told, "cause"), text_at(told, "remedy")};
}

}  // namespace

Parcel::Parcel(Value value) {
  Value path = Value::array();
  Value arrays = Value::array();
  take_arrays(value, path, arrays);
  text_ = fmt::format("[{},{}]", scenes::dump(value), scenes::dump(arrays));
}

void Parcel::take_arrays(Value& value, Value& path, Value& arrays) {
  if (value.is_binary()) {
    const uint64_t type = value.get_binary().subtype();
    const Bytes& bytes = arrays_.emplace_back(std::move(value.get_binary()));
    arrays.push_back(Value::array({path, type, reinterpret_cast<uintptr_t>(bytes.data()), bytes.size()}));
    value = nullptr;
    return;
  }
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) {
    if (!item.value().is_structured() && !item.value().is_binary()) continue;
    path.push_back(item.key());
    take_arrays(item.value(), path, arrays);
    path.erase(path.size() - 1);
  }
}

Result<Value> unpack(char* parcel) {
  const Allocation text(parcel, std::free);
  SINEW_TRY(Value parts, scenes::parse(text.get(), {}, scenes::kDeepestStored));
  for (const Value& array : parts[1]) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a script knows memory only by its addresses.
    const Allocation first(reinterpret_cast<char*>(array[2].get<uintptr_t>()), std::free);
    Value* place = &parts[0];
    for (const std::string key : array[0]) place = place->is_array() ? &(*place)[std::stoul(key)] : &(*place)[key];
    *place = scenes::typed_array(as_bytes({first.get(), array[3].get<size_t>()}));
  }
  return std::move(parts[0]);
}

Result<Value> call_script(std::string_view service, Value request) {
  request["service"] = service;
  SINEW_TRY(Value reply, unpack(sinew_script_serve(Parcel(std::move(request)).text())));
  if (reply.contains("error")) return fail(error_from_script(reply["error"]));
  return std::move(reply["value"]);
}

bool report_progress(uint64_t done, uint64_t total, std::string_view doing) {
  return call_script("progress", {{"done", done}, {"total", total}, {"doing", doing}}).has_value();
}

}  // namespace sinew::script
