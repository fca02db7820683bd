// The state machine's cases: crowds that yield or sleep, memory, and snapshots.
#include "crowd.hpp"
#include "harness.hpp"
#include "heap.h"

#include <algorithm>
#include <gamecore/fsm.h>

namespace {

constexpr double FRAME = 1 / 60.0;
enum : uint32_t { YIELDING, SLEEPING };

struct Agent {
    uint32_t runs;
    Rhythm rhythm;
};

void keep_yielding(gcore_co *co, void *data, void *) {
    auto *self = static_cast<Agent *>(data);
    GCORE_CO_BEGIN(co);
    for (;;) {
        self->runs++;
        GCORE_CO_YIELD(co);
    }
    GCORE_CO_END(co);
}

void keep_sleeping(gcore_co *co, void *data, void *) {
    auto *self = static_cast<Agent *>(data);
    GCORE_CO_BEGIN(co);
    self->runs++;
    GCORE_CO_WAIT(co, self->rhythm.delay * FRAME);
    for (;;) {
        self->runs++;
        GCORE_CO_WAIT(co, self->rhythm.period * FRAME);
    }
    GCORE_CO_END(co);
}

struct Machine : Crowd {
    gcore_fsm *fsm;
    std::vector<gcore_handle> agents;

    Machine(uint32_t state, const std::vector<Rhythm> &rhythms, gcore_allocator allocator = {}) {
        const gcore_state_desc states[] = {{.name = "yielding", .run = keep_yielding},
                                           {.name = "sleeping", .run = keep_sleeping}};
        const gcore_fsm_desc desc = {
            .states = states, .allocator = allocator, .state_count = 2, .data_size = sizeof(Agent)};
        fsm = gcore_fsm_create(&desc);
        for (Rhythm rhythm : rhythms) spawn(state, rhythm);
    }
    ~Machine() override { gcore_fsm_destroy(fsm); }

    void spawn(uint32_t state, Rhythm rhythm) {
        const Agent agent = {0, rhythm};
        agents.push_back(gcore_fsm_spawn(fsm, state, &agent));
        bench::require(agents.back() != 0, "an agent is spawned");
    }
    void update() override { bench::require_ok(gcore_fsm_update(fsm, FRAME)); }
    uint64_t runs_of(size_t agent) const override {
        return static_cast<const Agent *>(gcore_fsm_data(fsm, agents[agent]))->runs;
    }
};

// Periods of 60 to 155 updates, with random phases: 1% of the agents are due in each update, never the same ones.
std::vector<Rhythm> sleepy_rhythms(size_t count) {
    gcore_random random;
    gcore_random_seed(&random, 6, 0);
    std::vector<Rhythm> rhythms(count);
    for (Rhythm &rhythm : rhythms) {
        rhythm.period = 60 + gcore_random_below(&random, 96);
        rhythm.delay = 1 + gcore_random_below(&random, rhythm.period);
    }
    return rhythms;
}

void play(Crowd &crowd, uint64_t updates) {
    for (uint64_t i = 0; i < updates; i++) crowd.update();
    crowd.updates += updates;
}

void require_runs(const Crowd &crowd, const std::vector<Rhythm> &rhythms) {
    for (size_t i = 0; i < rhythms.size(); i++) {
        uint64_t second = 1 + rhythms[i].delay;
        uint64_t expected = crowd.updates < second ? 1 : 2 + (crowd.updates - second) / rhythms[i].period;
        bench::require(crowd.runs_of(i) == expected, "every agent ran in exactly the updates of its rhythm");
    }
}

// Times are for each agent that is resumed.
bench::Contest contest(uint32_t state, const std::vector<Rhythm> &rhythms, const std::shared_ptr<Crowd> &peer) {
    auto ours = std::make_shared<Machine>(state, rhythms);
    double due = 0;
    for (Rhythm rhythm : rhythms) due += 1.0 / rhythm.period;
    auto updates = static_cast<uint64_t>(std::max(1.0, 50000 / due));
    play(*ours, state == SLEEPING ? 160 : 1);
    play(*peer, ours->updates);
    return {.ours = bench::timed([=] { play(*ours, updates); }),
            .peer = bench::timed([=] { play(*peer, updates); }),
            .items = due * static_cast<double>(updates),
            .verify = [=] {
                require_runs(*ours, rhythms);
                require_runs(*peer, rhythms);
            }};
}

void add_speed_cases() {
    bench::add({"fsm/yield_lua/100000", "Lua 5.4 lua_resume", 20,
                [] { return contest(YIELDING, std::vector<Rhythm>(100000), yielding_lua(100000)); }});
    for (size_t count : {1000, 100000, 1000000})
        bench::add({"fsm/yield/" + std::to_string(count), "C++20 coroutines", count == 100000 ? 1 / 1.3 : 0,
                    [=] { return contest(YIELDING, std::vector<Rhythm>(count), yielding_cpp(count)); }});
    for (size_t count : {1000, 100000, 1000000})
        bench::add(
            {"fsm/one_percent_due/" + std::to_string(count), "C++20 coroutines, heap", count == 100000 ? 6.0 : 0, [=] {
                 std::vector<Rhythm> rhythms = sleepy_rhythms(count);
                 return contest(SLEEPING, rhythms, sleeping_cpp(rhythms));
             }});
    bench::add({"fsm/update_with_sleepers/1000000", "1,000 sleepers", 0, [] {
                    const Rhythm asleep = {UINT32_MAX, UINT32_MAX};
                    auto many = std::make_shared<Machine>(SLEEPING, std::vector<Rhythm>(1000000, asleep));
                    auto few = std::make_shared<Machine>(SLEEPING, std::vector<Rhythm>(1000, asleep));
                    play(*many, 2);
                    play(*few, 2);
                    return bench::Contest{.ours = bench::timed([=] { play(*many, 2000); }),
                                          .peer = bench::timed([=] { play(*few, 2000); }),
                                          .items = 2000};
                }});
}

// The worst from 50,000 agents to 200,000, spawned one by one, so spare capacity counts.
double bytes_per_agent() {
    test_heap heap = {};
    Machine machine(SLEEPING, {}, heap_allocator(&heap));
    double worst = 0;
    for (int count = 1; count <= 200000; count++) {
        machine.spawn(SLEEPING, {});
        if (count >= 50000) worst = std::max(worst, static_cast<double>(heap.live_bytes) / count - sizeof(Agent));
    }
    return worst;
}

bench::Saveable large_machine(gcore_allocator allocator) {
    auto machine = std::make_shared<Machine>(SLEEPING, sleepy_rhythms(1000000), allocator);
    play(*machine, 10);
    return {[=](void *buffer, size_t capacity) { return gcore_fsm_save(machine->fsm, buffer, capacity); },
            [=](const void *buffer, size_t size) { return gcore_fsm_load(machine->fsm, buffer, size); }};
}

} // namespace

void bench::add_cases() {
    add_speed_cases();
    add(Figure{.name = "fsm/memory", .unit = "bytes an agent", .at_most = 64, .measure = bytes_per_agent});
    add_snapshot_cases("fsm", large_machine);
}
