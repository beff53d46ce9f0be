#include "sinew/core/result.h"

#include "core/text.h"

namespace sinew {
namespace {

template <typename Message>
std::string describe(const Message& message) {
  std::string text;
  if (!message.file.empty()) text += printable(message.file) + ": ";
  if (!message.place.empty()) text += printable(message.place) + ": ";
  text += printable(message.cause) + ".";
  if (!message.remedy.empty()) text += "\n  " + printable(message.remedy) + ".";
  return text;
}

}  // namespace

std::string to_string(const Error& error) { return describe(error); }

std::string to_string(const Warning& warning) { return describe(warning); }

}  // namespace sinew
