"""Train the network of ontostore.evidence.classes on the labelled subjects and invented tags, and no site."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ontostore.evidence.classes import WEIGHTS, inventory
from ontostore.evidence.encoder import DIMENSIONS
from ontostore.evidence.grammar import head
from ontostore.evidence.lexicon import lexicon
from training.class_labels import Label, inherited, sections
from training.lexicon_table import junk_names
from training.workspace import encoder

HIDDEN = 640
EPOCHS = 12
BATCH = 512
INPUT_SCALE = DIMENSIONS**0.5
CONTEXT_TERMS = 12
JUNK_OF_SECTION = 12
INHERITED_WEIGHT = 0.4


def collections() -> list[list[Label]]:
    """Terms that would be met together."""
    heads, random, junk = sections("subjects"), np.random.default_rng(0), sorted(junk_names())
    found = list(sections("invented").values())
    for subject in lexicon().subjects:
        labels = heads.get(subject.name.replace(" ", "-"), [])
        found.append(labels + inherited(subject, labels))
    none = len(inventory().names)
    return [
        labels + [Label(str(name), none, None) for name in random.choice(junk, JUNK_OF_SECTION)]
        for labels in found
    ]


def main() -> None:
    torch.manual_seed(0)
    together = collections()
    labels = [label for some in together for label in some]
    vectors = torch.from_numpy(encoder().vectors([label.name for label in labels]))
    heads = torch.from_numpy(encoder().vectors([head(label.name) for label in labels]))
    encoder().save()
    sizes = torch.tensor([len(some) for some in together])
    start, size = (column.repeat_interleave(sizes) for column in (sizes.cumsum(0) - sizes, sizes))

    within = torch.block_diag(torch.from_numpy(inventory().within), torch.ones(1, 1))
    number, exact = torch.tensor([(label.number, label.exact) for label in labels]).T
    allowed = torch.stack([within.T, torch.eye(len(within))]).log()
    weight = torch.where(exact == 1, 1, INHERITED_WEIGHT)
    proper, known = (
        torch.tensor([(bool(label.proper), label.proper is not None) for label in labels]).float().T
    )

    network = nn.Sequential(
        nn.Linear(3 * DIMENSIONS, HIDDEN), nn.ReLU(), nn.Dropout(0.3), nn.Linear(HIDDEN, len(within) + 1)
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2, fused=True)
    steps = EPOCHS * -(-len(labels) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps)
    for rows in (rows for _ in range(EPOCHS) for rows in torch.randperm(len(labels)).split(BATCH)):
        others = start[rows, None] + (torch.rand(len(rows), CONTEXT_TERMS) * size[rows, None]).long()
        context = functional.normalize(functional.embedding_bag(others, vectors))
        inputs = torch.cat([vectors[rows], heads[rows], context], dim=1) * INPUT_SCALE
        with torch.autocast("cpu", torch.bfloat16):
            output = network(inputs + 0.6 * torch.randn(inputs.shape)).float()
        wrong = -(output[:, :-1].log_softmax(1) + allowed[exact[rows], number[rows]]).logsumexp(1)
        misnamed = functional.binary_cross_entropy_with_logits(output[:, -1], proper[rows], known[rows])
        optimiser.zero_grad()
        ((wrong * weight[rows]).mean() + misnamed).backward()
        optimiser.step()
        schedule.step()
    weights = {
        "hidden": network[0].weight.T * INPUT_SCALE,
        "hidden_bias": network[0].bias,
        "output": network[3].weight.T,
        "output_bias": network[3].bias,
    }
    np.savez_compressed(WEIGHTS, **{n: w.detach().numpy().astype(np.float16) for n, w in weights.items()})


if __name__ == "__main__":
    main()
