// Pig on Colyseus, with the state that Kermis's view has. It prints its port, and keeps no journal.
import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const IDLE_MS = 20_000; // the patch timer and the pings; a patch rate of 0 would start a 60 Hz timer
const TURN_MS = 30_000;
const EVENTS_SHOWN = 3;

const Event = schema({
  number: t.uint32(), at: t.uint32(), kind: t.string(), player: t.uint8(),
  points: t.int16(), stake: t.uint16(), banked: t.uint16(), die: t.uint8(), remark: t.string(),
}, "Event");
const State = schema({
  step: t.uint32(), turn: t.uint8(), turnTotal: t.uint16(), die: t.uint8(), deadline: t.uint32(),
  scores: t.array("uint16"), events: t.array(Event),
}, "State");

class Pig extends Room {
  onCreate() {
    this.patchRate = IDLE_MS;
    this.state = new State({ step: 0, turn: 0, turnTotal: 0, die: 0, deadline: 0 });
    this.seats = [];
    this.began = Date.now();
    this.timer = setTimeout(() => this.play("hold"), TURN_MS);
    this.onMessage("move", (client, { kind, step }) => {
      if (step === this.state.step && this.seats[this.state.turn] === client.sessionId) this.play(kind);
    });
  }

  onJoin(client, { spectator }) {
    if (!spectator) {
      this.seats.push(client.sessionId);
      this.state.scores.push(0);
    }
  }

  onDispose() {
    clearTimeout(this.timer);
  }

  play(move) {
    const { state } = this, player = state.turn, stake = state.turnTotal, banked = state.scores[player];
    const die = move === "roll" ? 1 + Math.floor(6 * Math.random()) : 0;
    const kind = die === 1 ? "pig" : move, at = Date.now() - this.began;
    state.step += 1;
    if (kind === "roll") {
      state.turnTotal += die;
    } else {
      state.turn = (player + 1) % this.seats.length;
      state.scores[player] += kind === "hold" ? stake : 0;
      state.turnTotal = 0;
    }
    state.die = die;
    state.deadline = at + TURN_MS;
    const points = { roll: die, hold: stake, pig: -stake }[kind];
    const remark = kind === "roll" ? "" : "{player} hands over the dice, and the crowd has its say.";
    state.events.push(new Event({ number: state.step, at, kind, player, points, stake, banked, die, remark }));
    if (state.events.length > EVENTS_SHOWN) state.events.shift();
    this.timer.refresh();
    this.broadcastPatch();
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http, pingInterval: IDLE_MS }), greet: false });
server.define("pig", Pig);
await server.listen(0, "127.0.0.1");
console.log(http.address().port);
