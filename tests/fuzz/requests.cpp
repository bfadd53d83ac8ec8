// Fuzzes the request decoder and the core behind it. Each line of input is a step. Its first byte picks one of three
// connections and perhaps a fault. The rest is a frame, in which @ stands for the latest room and $ for the latest
// tournament.

#include <array>
#include <sstream>
#include <tuple>
#include <utility>

#include "tests/fuzz/target.hpp"
#include "tests/support/observed_disk.hpp"

using namespace marienbad;

void fuzz(std::string_view input) {
    test::ObservedDisk disk;
    std::string room;
    std::string tournament;
    bool answered = false;
    test::Rig rig(disk, 1, {},
                  [&](core::ConnectionId /*to*/, const protocol::Message& message, const protocol::RequestId& id) {
                      abort_unless(protocol::decode_message(protocol::encode(message, id)).has_value());
                      answered = answered || id.json == "-1";
                      if (const auto* joined = get_if<protocol::Joined>(&message)) {
                          room = joined->room;
                      } else if (const auto* standings = get_if<protocol::Standings>(&message)) {
                          tournament = standings->tournament;
                      }
                  });
    std::array connections{rig.connect(), rig.connect(), rig.connect()};
    std::istringstream lines{std::string(input)};
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        const auto choice = static_cast<unsigned char>(line.front());
        core::ConnectionId& connection = connections.at(choice % 3);
        if (choice == '!') {
            rig.crash(core::Millis{1});
            connections = {rig.connect(), rig.connect(), rig.connect()};
        } else if (choice >= 0xF0 || rig.dismissed.contains(connection)) {
            rig.disconnect(std::exchange(connection, rig.connect()));
        }
        rig.disk_works = choice != '?';
        if (const std::size_t mark = line.find('@', 1); mark != std::string::npos) {
            line.replace(mark, 1, room);
        }
        if (const std::size_t mark = line.find('$', 1); mark != std::string::npos) {
            line.replace(mark, 1, tournament);
        }
        protocol::Inbound inbound = protocol::decode_request(std::string_view(line).substr(1));
        std::ignore = protocol::encode(protocol::Message{protocol::Ok{}}, std::exchange(inbound.id, {"-1"}));
        answered = false;
        rig.send(connection, std::move(inbound));
        rig.pass(core::Millis{choice >= 'a' && choice <= 'z' ? 40'000 : 1});
        abort_unless(answered);
    }
}
