// The peers: Lua 5.4 coroutines, and C++20 coroutines both bare and on a binary heap of deadlines.
#include "crowd.hpp"
#include "harness.hpp"

#include <coroutine>
#include <exception>
#include <lua.hpp>
#include <queue>

namespace {

class LuaCrowd : public Crowd {
public:
    explicit LuaCrowd(size_t count) : lua(luaL_newstate()) {
        luaL_openlibs(lua);
        lua_gc(lua, LUA_GCSTOP); // nothing holds the threads, and nothing becomes garbage
        const char *body = "local runs, yield = 0, coroutine.yield while true do runs = runs + 1 yield() end";
        bench::require(luaL_loadstring(lua, body) == LUA_OK, "the Lua body compiles");
        for (size_t i = 0; i < count; i++) {
            lua_State *thread = lua_newthread(lua);
            lua_pop(lua, 1);
            lua_pushvalue(lua, -1);
            lua_xmove(lua, thread, 1);
            threads.push_back(thread);
        }
    }
    ~LuaCrowd() override { lua_close(lua); }

    void update() override {
        int results = 0;
        for (lua_State *thread : threads) lua_resume(thread, nullptr, 0, &results);
    }

    uint64_t runs_of(size_t agent) const override {
        lua_Debug body;
        lua_State *thread = threads[agent];
        bench::require(lua_getstack(thread, 1, &body) && lua_getlocal(thread, &body, 1), "the Lua body is suspended");
        auto runs = static_cast<uint64_t>(lua_tointeger(thread, -1));
        lua_pop(thread, 1);
        return runs;
    }

private:
    lua_State *lua;
    std::vector<lua_State *> threads;
};

// The count lives in the coroutine's own frame, so a resume touches nothing else.
struct Promise;
struct Task : std::coroutine_handle<Promise> {
    using promise_type = Promise;
};
struct Promise {
    uint32_t runs = 0, sleep = 0;
    Task get_return_object() { return {Task::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(std::nullptr_t) noexcept {
        runs++;
        return {};
    }
    std::suspend_always yield_value(uint32_t updates) noexcept {
        runs++;
        sleep = updates;
        return {};
    }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
};

Task keep_yielding() {
    for (;;) co_yield nullptr;
}

Task keep_sleeping(Rhythm rhythm) {
    co_yield rhythm.delay;
    for (;;) co_yield rhythm.period;
}

struct CppCrowd : Crowd {
    std::vector<Task> tasks;
    ~CppCrowd() override {
        for (Task task : tasks) task.destroy();
    }
    void update() override {
        for (Task task : tasks) task.resume();
    }
    uint64_t runs_of(size_t agent) const override { return tasks[agent].promise().runs; }
};

struct HeapCrowd : CppCrowd {
    struct Sleeper {
        uint64_t deadline;
        Task task;
        bool operator<(const Sleeper &other) const { return deadline > other.deadline; }
    };
    std::priority_queue<Sleeper> heap;
    uint64_t now = 0;

    void update() override {
        now++;
        while (heap.top().deadline <= now) {
            Task task = heap.top().task;
            heap.pop();
            task.resume();
            heap.push({now + task.promise().sleep, task});
        }
    }
};

} // namespace

std::shared_ptr<Crowd> yielding_lua(size_t count) { return std::make_shared<LuaCrowd>(count); }

std::shared_ptr<Crowd> yielding_cpp(size_t count) {
    auto crowd = std::make_shared<CppCrowd>();
    crowd->tasks.reserve(count);
    for (size_t i = 0; i < count; i++) crowd->tasks.push_back(keep_yielding());
    return crowd;
}

std::shared_ptr<Crowd> sleeping_cpp(const std::vector<Rhythm> &rhythms) {
    auto crowd = std::make_shared<HeapCrowd>();
    crowd->tasks.reserve(rhythms.size());
    for (Rhythm rhythm : rhythms) {
        crowd->tasks.push_back(keep_sleeping(rhythm));
        crowd->heap.push({1, crowd->tasks.back()});
    }
    return crowd;
}
