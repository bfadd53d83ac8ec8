#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

Opening open(const protocol::request::Create& asked, const Player& host, game::Random& random) {
    return Casual::open(host, asked, random);
}

Opening open(const protocol::request::Learn& asked, const Player& host, game::Random& random) {
    if (const Rung* rung = find_rung(asked.lesson)) {
        return Lesson::open(host, *rung, random);
    }
    return protocol::Error{protocol::ErrorCode::bad_request, R"(There is no such lesson. Ask for "lessons".)",
                           "lesson"};
}

}  // namespace marienbad::core
