#include "pipeline/overwrite.h"

#include "pipeline/wrong_request.h"

namespace sinew {

InputGuard::InputGuard(const Host& host, std::span<const std::string> inputs) : files_(host.files) {
  for (const std::string& input : inputs) add(input);
}

Status InputGuard::check(const std::string& output, const std::string& remedy) const {
  if (files_->kind(output) != FileKind::kFile || !real_paths_.contains(files_->real_path(output))) return {};
  return wrong_request(output, "the output would replace this file, which is one of its inputs", remedy);
}

Host InputGuard::enforced_on(const Host& host, const ReadWatch& watch) const {
  return with_write_check(host, [known = *this, watch](const std::string& output, ByteView) {
    InputGuard inputs = known;
    for (const auto& [path, hash] : watch.files_read()) inputs.add(path);
    return inputs.check(output);
  });
}

Status check_is_no_input(const Host& host, const std::string& output, std::span<const std::string> inputs) {
  return InputGuard(host, inputs).check(output);
}

Status check_spares_others(const Host& host, const std::string& output, const std::string& edited,
                           std::span<const std::string> others) {
  if (host.files->real_path(output) == host.files->real_path(edited)) return {};
  return check_is_no_input(host, output, others);
}

Host sparing_inputs(const Host& host) {
  const ReadWatch watch(host, false);
  return InputGuard(host, {}).enforced_on(watch.host(), watch);
}

}  // namespace sinew
