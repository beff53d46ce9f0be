#include "command.h"
#include "sinew/pipeline/check.h"

namespace sinew::cli {
namespace {

void define_check_limits(Command& command, CheckLimits& limits) {
  const auto limit = [&](const std::string& name, Flaw flaw, const std::string& help) {
    const std::string usual = std::to_string(static_cast<int>(limits.flaws[flaw]));
    command.option(name, limits.flaws[flaw], help + " (" + usual + ")").between(0, 1e9).value_name("N");
  };
  limit("--max-slide", Flaw::kSlide, "Speed of a planted sole, in % of a leg a second");
  limit("--max-hover", Flaw::kHover, "Distance of a planted sole from the floor, in % of a leg");
  limit("--max-sink", Flaw::kSink, "Depth of a sole under the floor, in % of a leg");
  limit("--max-penetration", Flaw::kPenetration, "Forearm and hand vertices inside the body, in %");
  limit("--max-pops", Flaw::kPops, "Sudden jerk of a limb, in degrees a frame squared");
  limit("--max-flips", Flaw::kFlips, "Frames in which a bone flips");
  limit("--max-loop-seam", Flaw::kLoopSeam, "Gap between a loop's ends, in degrees");
  command.option("--max-triangles", limits.triangles, "Fail above this; without it, over 10,000 is a warning")
      .between(0, 2e9)
      .value_name("N");
  command.option("--max-materials", limits.materials, "Fail above this; without it, over 1 is a warning")
      .between(0, 2e9)
      .value_name("N");
  command.flag("--strict", limits.strict, "Fail on warnings about the rig too");
}

void define_check(Command sinew) {
  const auto job = std::make_shared<CheckJob>();
  Command command = sinew.add("check", "Measure a rig and its clips, and fail if they break a limit",
                              "sinew check builtin:brute builtin:walk --fit plain -o report.html");
  command.option("CHARACTER", job->character, "A model").required();
  command.option("CLIPS", job->clip_files,
                 "Files or folders whose clips are fitted to it; without them its own are checked");
  command.option("--clip", job->clips, "Check only this clip; may be repeated").value_name("NAME");
  command.option("--fit", job->fit, "How to fit the clips; full is the default").one_of({"plain", "feet", "full"});
  command.flag("--rig-only", job->rig_only, "Check no clips");
  command.flag("--loop", job->all_loop, "Take every clip for a loop, and not only those marked or named so");
  command.option("-o,--output", job->html, "Also write a page with plots and pictures").value_name("FILE");
  define_check_limits(command, job->limits);
  command.runs([job](const Context& context) { return run_check(context.host, *job, context.progress); });
}

const Registration kCheck("check", define_check);

}  // namespace
}  // namespace sinew::cli
