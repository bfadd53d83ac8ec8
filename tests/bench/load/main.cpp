#include <map>
#include <tuple>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

#include "protocol/json_writer.hpp"
#include "tests/bench/load/run.hpp"

namespace {

using namespace marienbad;

int generate_load(int argc, char** argv) {
    const std::map<std::string, std::unique_ptr<load::Dialect> (*)()> dialects{
        {"marienbad", load::speak_marienbad},
        {"marienbad-inbox", load::speak_marienbad_with_inbox},
        {"floor", load::speak_floor},
        {"colyseus", load::speak_colyseus},
        {"boardgame.io", load::speak_boardgame}};
    load::Plan plan;
    std::vector<std::uint16_t> ports{protocol::default_port};
    std::string dialect = "marienbad";
    CLI::App cli(
        "Plays many games against a server on this machine, checks every state, and prints what it measured as JSON.\n"
        "Start the server with --no-rate-limits and a database that you can throw away.",
        "marienbad-load");
    cli.set_version_flag("--version", "marienbad-load " MARIENBAD_VERSION);
    cli.option_defaults()->always_capture_default();
    cli.add_option("--port", ports, "On 127.0.0.1. Several, for nodes of a cluster, share each room's members");
    cli.add_option("--rooms", plan.rooms, "Rooms, of two players each")->check(CLI::Range(1, 100'000));
    cli.add_option("--spectators", plan.spectators, "In each room")->check(CLI::Range(0, 100'000));
    auto* rate =
        cli.add_option("--rate", plan.rate, "Moves a second in all; 0 for flat out")->check(CLI::Range(0, 1'000'000));
    cli.add_flag("--idle", plan.idle, "Connect, and then do nothing")->excludes(rate);
    cli.add_option("--warm-up", plan.warm_up, "Seconds before measuring")->check(CLI::Range(0.0, 600.0));
    cli.add_option("--seconds", plan.seconds, "Seconds to measure")->check(CLI::Range(0.1, 3600.0));
    cli.add_option("--pid", plan.process, "The server's process, to report its CPU time and memory");
    cli.add_option("--dialect", dialect, "The protocol to speak")->check(CLI::IsMember(dialects));
    cli.add_option("--first-room", plan.first_room, "Keeps two generators' rooms apart on the floor");
    cli.add_flag("--own-addresses", plan.own_addresses,
                 "Each room comes from its own address, to play within the limits");
    cli.add_flag("--tls", plan.tls, "Connect with TLS, without checking the certificate");
    cli.add_flag("--stop-when-ready", plan.stop_when_ready, "Once connected, wait for SIGCONT. Lines generators up");
    CLI11_PARSE(cli, argc, argv);

    plan.speak = dialects.at(dialect);
    for (const std::uint16_t port : ports) {
        plan.servers.emplace_back(boost::asio::ip::address_v4::loopback(), port);
    }
    if (rlimit descriptors{}; getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
    fmt::print("{}\n", protocol::to_json(load::run(plan)));
    return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return generate_load(argc, argv);
    } catch (const std::exception& failure) {
        std::ignore = std::fprintf(stderr, "marienbad-load: %s\n", failure.what());
        return EXIT_FAILURE;
    }
}
