// What retarget.c does, as one of the jobs that the `sinew` program is made of.
#include <sinew/native/host.h>
#include <sinew/pipeline/retarget.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "Usage: retarget_cpp CHARACTER CLIPS OUTPUT\n";
    return 2;
  }
  const sinew::RetargetJob job{.characters = {argv[1]}, .sources = {argv[2]}, .output = argv[3]};
  const sinew::Result<sinew::Report> report = sinew::run_retarget(sinew::native_host(), job);
  if (!report) {
    std::cerr << to_string(report.error()) << '\n';
    return 1;
  }
  for (const sinew::Warning& warning : report->warnings) std::cerr << "warning: " << to_string(warning) << '\n';
  for (const sinew::Error& error : report->errors) std::cerr << to_string(error) << '\n';
  std::cout << report->text;
  return report->errors.empty() ? 0 : 1;
}
