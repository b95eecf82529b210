"""Self-play PPO. All seats share the player; the judge is the critic. Values are the landlord's."""

import argparse
import time
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

import model
from game import DEFINES, DEVICE, Games, game_named

STEPS, CLIP = 32, 0.2


def orthogonalize(m: Tensor) -> Tensor:
    """Newton-Schulz iteration of the Muon optimizer, for matrices at least as wide as tall."""
    x = m.to(model.COMPUTE)
    x = x / (x.norm(dim=(-2, -1), keepdim=True) + 1e-7)
    for _ in range(5):
        a = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(a, a, a, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x


def graphed(f: Callable[[], None]) -> Callable[[], None]:
    if DEVICE != "cuda":
        return f
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        f()
        f()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        f()
    return graph.replay


class Trainer:
    def __init__(self, args: argparse.Namespace) -> None:
        self.games = g = Games(args.game, args.games, seed=time.time_ns() % 2**40)
        self.nets = model.load(g, args.resume) if args.resume else model.Pair(g, args.width, args.blocks).to(DEVICE)
        self.seen = g.buffers(STEPS + 1)
        self.action = torch.zeros(STEPS + 1, g.n, dtype=torch.long, device=DEVICE)
        self.logp, self.reward, self.advantage = torch.zeros(3, STEPS + 1, g.n, device=DEVICE)
        self.guess, self.target = torch.zeros(2, STEPS + 1, g.n, 2, device=DEVICE)  # value, win chance
        self.picked = torch.arange(args.batch, device=DEVICE)
        self.rate, self.entropy, self.trace = (torch.tensor(v, device=DEVICE) for v in (0.0, 0.0, args.trace))
        self.stats = torch.zeros(5, device=DEVICE)
        both = self.nets.player, self.nets.judge
        self.square = [p for n in both for p in (n.up, n.down)]
        self.momentum = torch.zeros_like(torch.cat(self.square).detach())
        rest = [p for n in both for p in (n.embed, n.up_bias, n.head, n.head_bias)]
        gpu = DEVICE == "cuda"
        self.adam = torch.optim.AdamW(rest, self.rate, (0.9, 0.99), weight_decay=0.01, fused=gpu, capturable=gpu)
        if args.compile:
            self.act = torch.compile(self.act, dynamic=False)  # type: ignore[method-assign]
            self.loss = torch.compile(self.loss, dynamic=False)  # type: ignore[method-assign]
        self.collect, self.update = graphed(self.collect), graphed(self.update)  # type: ignore[method-assign]

    def act(self, rows: Tensor, masks: Tensor, noise: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logp, _ = self.nets.policy(rows, masks)
        action = (logp - (-noise.clamp(1e-20, 1 - 1e-7).log()).log()).argmax(-1)
        out = self.nets.judge(rows)
        return action, logp.gather(1, action[:, None])[:, 0], torch.stack([out[:, 0], out[:, 1].sigmoid()], -1)

    @torch.no_grad()
    def collect(self) -> None:
        for t in range(STEPS + 1):
            rows, masks, hidden, seats = (b[t] for b in self.seen)
            self.games.observe(rows, masks, hidden, seats)
            self.action[t], self.logp[t], self.guess[t] = self.act(rows, masks, torch.rand(masks.shape, device=DEVICE))
            if t < STEPS:
                self.games.advance(self.action[t], self.reward[t])
        self.target[STEPS] = self.guess[STEPS]
        for t in reversed(range(STEPS)):
            r = self.reward[t]
            onward = self.guess[t + 1] + self.trace * (self.target[t + 1] - self.guess[t + 1])
            self.target[t] = torch.where(r[:, None] != 0, torch.stack([r, (r > 0).float()], -1), onward)
        gain = (self.target - self.guess)[..., 0] * torch.where(self.seen[3] == 0, 1.0, -1.0)
        self.advantage.copy_(gain / (gain[:STEPS].std() + 1e-6))

    def loss(self, picked: Tensor) -> tuple[Tensor, Tensor]:
        kept = *self.seen[:3], self.action, self.logp, self.advantage, self.target
        rows, masks, hidden, action, old, advantage, target = (b.flatten(0, 1)[picked] for b in kept)
        logp, extra = self.nets.policy(rows, masks)
        shift = logp.gather(1, action[:, None])[:, 0] - old
        ratio = shift.exp()
        gain = torch.min(ratio.clamp(max=3) * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        entropy = -(logp.exp() * logp).sum(-1).mean()

        def outcome(out: Tensor) -> Tensor:
            return F.mse_loss(out[:, 0], target[:, 0]) + F.binary_cross_entropy_with_logits(out[:, 1], target[:, 1])

        holder = F.log_softmax(extra[:, 2 : 2 + hidden[0].numel()].reshape(hidden.shape), 1)
        belief = -(holder * hidden).sum() / hidden.sum()
        judged = outcome(self.nets.judge(rows))
        total = -gain - self.entropy * entropy + 0.25 * outcome(extra) + 0.5 * belief + judged
        clipped = ((ratio - 1).abs() > CLIP).float().mean()
        return total, torch.stack([entropy, (ratio - 1 - shift).mean(), clipped, judged, belief]).detach()

    def update(self) -> None:
        self.nets.zero_grad(set_to_none=True)
        total, stats = self.loss(self.picked)
        total.backward()
        with torch.no_grad():
            self.stats.lerp_(stats, 0.02)
            self.adam.step()
            grad = torch.cat([p.grad for p in self.square])
            self.momentum.lerp_(grad, 0.05)
            step = orthogonalize(grad.lerp(self.momentum, 0.95)).float() * (0.2 * grad.shape[-1] ** 0.5)
            for p, s in zip(self.square, step.chunk(4)):
                p -= self.rate * s.add(p, alpha=0.01)

    def run(self, args: argparse.Namespace, deadline: float) -> None:
        """Trains until the deadline, covering the part args.span of the whole schedule."""
        start, reported, rounds = time.time(), 0.0, 0
        while (now := time.time()) < deadline:
            done = args.span[0] + (args.span[1] - args.span[0]) * (now - start) / (deadline - start)
            self.rate.fill_(args.rate * min(1, (rounds + 1) / 8) * max(1 - done, 0.01))
            self.entropy.fill_(args.entropy[0] * (args.entropy[1] / args.entropy[0]) ** done)
            self.collect()
            for part in torch.randperm(STEPS * self.games.n, device=DEVICE).split(args.batch):
                self.picked.copy_(part)
                self.update()
            rounds += 1
            stats = self.stats.tolist()
            if now - reported > (deadline - start) / args.reports:
                reported, ended = now, self.reward[self.reward != 0]
                named = " ".join(f"{k} {v:.4f}" for k, v in zip(("entropy", "kl", "clipped", "judge", "belief"), stats))
                print(
                    f"{now - start:4.0f}s {rounds * STEPS * self.games.n / 1e6:6.0f}M decisions, {named}, "
                    f"landlord wins {(ended > 0).float().mean():.3f}",
                    flush=True,
                )
        print(f"trained on {rounds * STEPS * self.games.n} decisions in {time.time() - start:.0f}s", flush=True)
        model.save(self.games, {k: v.half().cpu() for k, v in self.nets.state_dict().items()}, args.out)


def options() -> argparse.ArgumentParser:
    p = argparse.ArgumentParser(description=__doc__)
    p.add_argument("--game", "--decks", type=game_named, choices=DEFINES, required=True)
    p.add_argument("--out", required=True)
    p.add_argument("--seconds", type=float, required=True, help="wall time, set-up included")
    p.add_argument("--resume")
    p.add_argument("--span", type=float, nargs=2, default=(0, 1), help="this run's part of the schedule")
    p.add_argument("--rate", type=float, default=4e-4)
    p.add_argument("--entropy", type=float, nargs=2, default=(0.06, 0.01))
    p.add_argument("--trace", type=float, default=0.8)
    for name, default in dict(width=512, blocks=4, games=32768, batch=32768, compile=1, reports=12).items():
        p.add_argument(f"--{name}", type=int, default=default)
    return p


if __name__ == "__main__":
    arguments = options().parse_args()
    end = time.time() + arguments.seconds
    Trainer(arguments).run(arguments, end)
