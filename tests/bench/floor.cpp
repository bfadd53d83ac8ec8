// A lower bound for any server's cost. `bench-floor STATE_BYTES` answers each message by writing as many bytes to the
// same sockets as Marienbad would, but parses nothing and stores nothing. A connection's first four bytes name its
// room. Each state carries a counter, so that the load generator can tell that none went missing.

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <unordered_map>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace {

struct Room {
    std::vector<int> members;
    std::uint32_t count = 0;
};

constexpr std::string_view ok_frame = "\x81\x14{\"type\":\"ok\",\"id\":1}";
constexpr std::size_t header_bytes = 4;

void watch(int poller, int socket) {
    epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
    epoll_ctl(poller, EPOLL_CTL_ADD, socket, &event);
}

int listen_on_loopback() {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const int on = 1;
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);  // Accepted sockets inherit this option.
    if (bind(listener, generic, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, generic, &size) != 0 ||
        std::printf("listening on http://127.0.0.1:%d\n", ntohs(address.sin_port)) < 0 || std::fflush(stdout) != 0) {
        std::exit(EXIT_FAILURE);
    }
    return listener;
}

}  // namespace

int main(int argc, char** argv) {
    const std::size_t payload = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 400;
    std::string bytes = std::string(ok_frame) + "\x81\x7E" + static_cast<char>(payload >> 8U) +
                        static_cast<char>(payload) + std::string(payload, ' ');
    const int poller = epoll_create1(0);
    const int listener = listen_on_loopback();
    watch(poller, listener);
    std::unordered_map<std::uint32_t, Room> rooms;
    std::vector<Room*> room_of;
    std::array<epoll_event, 128> events{};
    std::array<char, 512> input{};
    for (;;) {
        const int ready = epoll_wait(poller, events.data(), events.size(), -1);
        for (int index = 0; index < ready; ++index) {
            const int from = events[static_cast<std::size_t>(index)].data.fd;
            if (from == listener) {
                const int accepted = accept(listener, nullptr, nullptr);
                room_of.resize(std::max(room_of.size(), static_cast<std::size_t>(accepted) + 1));
                watch(poller, accepted);
            } else if (recv(from, input.data(), input.size(), 0) <= 0) {
                epoll_ctl(poller, EPOLL_CTL_DEL, from, nullptr);
            } else if (Room*& room = room_of[static_cast<std::size_t>(from)]; room == nullptr) {
                std::uint32_t number = 0;
                std::memcpy(&number, input.data(), sizeof number);
                room = &rooms[number];
                room->members.push_back(from);
                send(from, ok_frame.data(), ok_frame.size(), MSG_NOSIGNAL);
            } else {
                ++room->count;
                std::memcpy(&bytes[ok_frame.size() + header_bytes], &room->count, sizeof room->count);
                for (const int member : room->members) {
                    const std::size_t skipped = member == from ? 0 : ok_frame.size();
                    send(member, &bytes[skipped], bytes.size() - skipped, MSG_NOSIGNAL);
                }
            }
        }
    }
}
