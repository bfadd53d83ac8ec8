// The coroutines in which the core waits for the store. They have no thread or scheduler of their own: whoever
// reports a read's or a commit's result resumes them, so a simulation with one seed always runs the same way.
//
// GCC 12 frees a struct or a lambda twice if it is a temporary in a statement with `co_await`. Give such a value a name
// first. ReadQueue::read enforces this for its arguments.
#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <utility>

namespace marienbad::core {

/// Thrown by `co_await` when the store has failed. Unless a coroutine uses `attempt`, this ends it and all that await
/// it, and the client is answered with `unavailable`.
class Unavailable : public std::exception {};

/// The result of a task that has none.
struct Done {};

namespace detail {

template <class T>
struct TaskState {
    std::optional<T> result;  ///< Stays empty if the task fails.
    bool finished = false;
    std::function<void()> waiter;

    void finish() {
        finished = true;
        if (waiter) {
            std::exchange(waiter, nullptr)();
        }
    }
};

template <class T>
struct Returns {
    std::shared_ptr<TaskState<T>> state = std::make_shared<TaskState<T>>();
    void return_value(T value) const { state->result = std::move(value); }
};

template <>
struct Returns<Done> {
    std::shared_ptr<TaskState<Done>> state = std::make_shared<TaskState<Done>>();
    void return_void() const { state->result.emplace(); }
};

}  // namespace detail

/// A result that comes later. A coroutine that returns a Task starts when it is awaited or given to Tasks, so it must
/// take by value whatever could be gone by then. Destroying the Task cancels it.
template <class T = Done>
class [[nodiscard]] Task {
public:
    struct Promise : detail::Returns<T> {
        Task get_return_object() { return {this->state, Frame::from_promise(*this)}; }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }

        /// Any exception but Unavailable is a fault, and goes on to whoever resumed the coroutine.
        void unhandled_exception() {
            try {
                throw;
            } catch (const Unavailable&) {
                this->state->result.reset();
            }
        }

        void resume() {
            Frame::from_promise(*this).resume();
            if (Frame::from_promise(*this).done()) {
                std::shared_ptr(this->state)->finish();  // A copy, because the waiter may destroy this promise.
            }
        }
    };
    using promise_type = Promise;

    /// Wraps an operation that takes a callback. `start` runs now, and is given the function to call with the result,
    /// or with nothing if the store has failed.
    static Task from_callback(const auto& start) {
        const auto state = std::make_shared<detail::TaskState<T>>();
        start([state](std::optional<T> result) {
            state->result = std::move(result);
            std::shared_ptr(state)->finish();
        });
        return {state, nullptr};
    }

    Task(Task&& other) noexcept : state_(std::move(other.state_)), frame_(std::exchange(other.frame_, nullptr)) {}
    Task& operator=(Task&&) = delete;

    ~Task() {
        if (state_) {
            state_->waiter = nullptr;
        }
        if (frame_) {
            frame_.destroy();
        }
    }

    /// Starts the coroutine, and returns whether it has finished without waiting.
    bool await_ready() {
        if (frame_) {
            frame_.promise().resume();
        }
        return state_->finished;
    }

    template <class AwaitingPromise>
    void await_suspend(std::coroutine_handle<AwaitingPromise> awaiting) {
        state_->waiter = [awaiting] { awaiting.promise().resume(); };
    }

    T await_resume() { return state_->result ? std::move(*state_->result) : throw Unavailable{}; }

private:
    using Frame = std::coroutine_handle<Promise>;
    friend class Tasks;

    Task(std::shared_ptr<detail::TaskState<T>> state, Frame frame) : state_(std::move(state)), frame_(frame) {}

    std::shared_ptr<detail::TaskState<T>> state_;
    Frame frame_;
};

template <class T>
Task<T> ready(T result) {
    co_return result;
}

/// `co_await attempt(task)` gives an empty optional in place of throwing Unavailable.
template <class T>
Task<std::optional<T>> attempt(Task<T> task) {
    try {
        T result = co_await task;
        co_return std::optional<T>{std::move(result)};
    } catch (const Unavailable&) {
        co_return std::nullopt;
    }
}

/// Owns tasks that nobody awaits, and cancels those that are still running when it is destroyed. A class whose
/// coroutines use `this` keeps one as a member.
class Tasks {
public:
    /// Runs `task`, and then calls `then` with its result, or with nothing if the store has failed.
    template <class T>
    void start(Task<T> task, auto then) {
        const auto owned = std::make_shared<Task<T>>(std::move(task));
        owned->state_->waiter = [this, entry = running_.insert(running_.end(), owned), &state = *owned->state_, then] {
            std::optional<T> result = std::move(state.result);
            running_.erase(entry);
            then(std::move(result));
        };
        if (owned->await_ready()) {
            owned->state_->finish();
        }
    }

    void start(Task<> task) {
        start(std::move(task), [](std::optional<Done> /*done*/) {});
    }

    void cancel() { running_.clear(); }
    [[nodiscard]] bool idle() const { return running_.empty(); }

private:
    std::list<std::shared_ptr<void>> running_;
};

}  // namespace marienbad::core
