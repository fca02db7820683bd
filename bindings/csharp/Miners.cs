// Miners walk a hex map and dig. Each find raises an event, which throws sparks and puts a pooled coin into orbit.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Gamecore;

struct Miner {
    public Hex Cell;
    public uint Number, Finds;
}

struct Coin {
    public ulong Body, LastFrame;
}

sealed class Miners {
    const uint Whistle = 1;

    readonly HexMap land = new HexMap(new HexMapDesc { Shape = Gcore.HexHexagon, Radius = 8 });
    readonly Bus bus = new Bus();
    readonly Pool<Coin> coins = new Pool<Coin>(new PoolDesc { Prewarm = 8 });
    readonly Nbody world = new Nbody(new NbodyDesc { Softening = 0.1 });
    readonly Particles particles =
        new Particles(new ParticlesDesc { Capacity = 2000, Gravity = new Float3(0, -10, 0) });
    readonly HexSearch search;
    readonly Channel<Hex> found;
    readonly Fsm miners;
    readonly ulong planet, sparks;
    RandomState dice;
    ulong frame;

    Miners() {
        Gcore.RandomSeed(ref dice, 7, 0);
        foreach (Hex cell in Gcore.HexRing(new Hex(0, 0), 3).Skip(2)) land.SetCost(cell.Q, cell.R, Gcore.HexWall);
        search = new HexSearch(land);
        found = new Channel<Hex>(bus, "found");
        found.Subscribe(LaunchCoin);
        planet = world.Add(new Body { Mass = 1000, Kind = Gcore.BodyFixed });
        sparks = particles.AddEmitter(Gcore.ParticlesPreset(Gcore.PresetSparks));
        miners = new Fsm(new[] { new State("walk", Walk), new State("dig", Dig) },
                         new FsmDesc { DataSize = (uint)Marshal.SizeOf<Miner>() });
        for (uint number = 0; number < 4; number++) miners.Spawn("walk", new Miner { Number = number });
    }

    IEnumerator<Wait> Walk(Agent agent) {
        Miner miner = agent.GetData<Miner>();
        Hex mine = Gcore.HexFromSpiral(91 + Gcore.RandomBelow(ref dice, 36), new Hex(0, 0)); // on the sixth ring
        HexRoute route;
        foreach (Hex cell in search.FindPath(new Query { Start = miner.Cell, Goal = mine }, out route)) {
            miner.Cell = cell;
            agent.SetData(miner);
            yield return Wait.Seconds(0.1);
        }
        yield return Wait.Goto("dig");
    }

    IEnumerator<Wait> Dig(Agent agent) {
        yield return Wait.Seconds(0.5);
        Miner miner = agent.GetData<Miner>();
        miner.Finds++;
        agent.SetData(miner);
        found.Post(miner.Cell);
        yield return Wait.Signal(Whistle, 1.0);
        yield return Wait.Goto("walk");
    }

    void LaunchCoin(Hex cell) {
        var body = new Body { Mass = 1, Position = new Double3(cell.Q, cell.R, 0) };
        world.CircularVelocity(planet, ref body);
        coins.Acquire(new Coin { Body = world.Add(body), LastFrame = frame + 150 });
        particles.Burst(sparks, 50, new Float3(cell.Q, cell.R, 0));
    }

    void Update(double dt) {
        if (frame % 90 == 0) miners.Broadcast(Whistle, 0);
        miners.Update(dt);
        bus.Flush();
        foreach (ulong coin in coins.Handles().Where(handle => coins[handle].LastFrame == frame)) {
            world.Remove(coins[coin].Body);
            coins.Release(coin);
        }
        world.Step(dt);
        particles.Step(dt);
        frame++;
    }

    static void PrintChecksum(string name, byte[] snapshot) =>
        Console.WriteLine($"{name} {Gcore.SnapshotInfo(snapshot).Checksum:x16}");

    static void Main() {
        var game = new Miners();
        while (game.frame < 600) game.Update(1 / 60.0);
        game.found.Post(new Hex(1, 2)); // a snapshot holds the queue too

        Console.WriteLine($"{game.coins.Count()} coins in orbit, {game.particles.Count()} sparks");
        PrintChecksum("pool", game.coins.Save());
        PrintChecksum("event", game.bus.Save());
        PrintChecksum("hex", game.land.Save());
        PrintChecksum("nbody", game.world.Save());
        PrintChecksum("particle", game.particles.Save());
        PrintChecksum("fsm", game.miners.Save());
    }
}
