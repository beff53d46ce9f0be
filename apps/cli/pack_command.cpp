#include "command.h"
#include "sinew/pipeline/packs.h"

namespace sinew::cli {
namespace {

void define_pack(Command sinew) {
  const auto job = std::make_shared<PackJob>();
  const auto action = [job](auto run) {
    return [job, run](const Context& context) {
      job->options.progress = context.progress;
      return run(context.host, *job);
    };
  };
  const std::string from_help = "Take the files from this folder, matched by checksum, and download nothing";

  Command list = sinew.group("pack").add("list", "Show the packs, or what one holds", "sinew pack list motion-kit");
  list.option("PACKS", job->packs, "Packs to show in full");
  list.runs(action(run_pack_list));

  Command install =
      sinew.group("pack").add("install", "Download a pack and make it ready to use", "sinew pack install motion-kit");
  install.option("PACKS", job->packs, "Names of packs, or recipes' .json files").required();
  install.option("--from", job->options.from, from_help).value_name("DIR");
  install.runs(action(run_pack_install));

  Command lint =
      sinew.group("pack").add("lint", "Check that every file of a pack is CC0", "sinew pack lint characters-kit");
  lint.option("PACKS", job->packs, "Names of packs, or recipes' .json files; all packs by default");
  lint.option("--from", job->options.from, from_help).value_name("DIR");
  lint.runs(action(run_pack_lint));
}

const Registration kPack("pack", define_pack);

}  // namespace
}  // namespace sinew::cli
