#include "command.h"
#include "sinew/pipeline/avatars.h"

namespace sinew::cli {
namespace {

void define_avatars(Command sinew) {
  const auto job = std::make_shared<AvatarsJob>();
  const auto finish = [job](Command& command, auto run) {
    command.flag("--include-cc-by", job->query.include_cc_by, "Also take avatars that ask for credit");
    command.option("--collection", job->query.collection, "Only this collection, by id or part of its name")
        .value_name("NAME");
    command.option("--registry", job->query.registry, "Another copy of the registry: where its projects.json is")
        .value_name("URL|DIR");
    command.flag("--refresh", job->query.refresh, "Download the lists again, even if that was done today");
    command.runs([job, run](const Context& context) {
      job->query.progress = context.progress;
      return run(context.host, *job);
    });
  };

  Command list = sinew.group("avatars").add("list", "Show the CC0 avatars of the Open Source Avatars registry",
                                            "sinew avatars list --search witch");
  list.option("--search", job->query.search, "Only avatars with this in their name").value_name("TEXT");
  finish(list, run_avatars_list);

  Command add = sinew.group("avatars").add("add", "Download an avatar, with its licence and credit",
                                           "sinew avatars add Witch -o witch.vrm");
  add.option("AVATAR", job->avatar, "A name or an id from the list").required();
  add.option("-o,--output", job->output, "The file to write; without it, the avatar becomes pack:avatars/NAME")
      .value_name("OUT");
  finish(add, run_avatars_add);
}

const Registration kAvatars("avatars", define_avatars);

}  // namespace
}  // namespace sinew::cli
