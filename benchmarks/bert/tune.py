"""Fine-tune the baseline: RoBERTa-base with LoRA, one pass a mention. Run it again to resume.

pip install torch transformers peft
python benchmarks/bert/tune.py gum-is/train baseline
"""

import argparse
import random
from pathlib import Path

import torch
from passes import MAX_PIECES, by_length, passes
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

from hybrid_is import read

BATCH, POOL = 16, 640  # batches are cut from pools of shuffled passes, each sorted by length
RATE, RANK = 4e-4, 16
SAVE_EVERY = 50  # steps


def batches(lengths: list[int], epochs: int) -> list[list[int]]:
    generator, every = random.Random(0), []
    for _ in range(epochs):
        order = generator.sample(range(len(lengths)), len(lengths))
        pools = (order[start : start + POOL] for start in range(0, len(order), POOL))
        cut = [[pool[at] for at in batch] for pool in pools for batch in by_length([lengths[i] for i in pool], BATCH)]
        every += generator.sample(cut, len(cut))
    return every


def tune(corpus: Path, folder: Path, encoder: str, epochs: int) -> None:
    torch.manual_seed(0)
    examples = [one for document in read(corpus) for one in passes(document) if one.label]
    labels = sorted({one.label for one in examples})
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    pieces = tokenizer([one[:2] for one in examples], truncation=True, max_length=MAX_PIECES)["input_ids"]
    network = get_peft_model(
        AutoModelForSequenceClassification.from_pretrained(encoder, id2label=dict(enumerate(labels))),
        LoraConfig(task_type="SEQ_CLS", r=RANK, lora_alpha=2 * RANK, target_modules="all-linear"),
    ).train()
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    is_halved = torch.cpu._is_avx512_bf16_supported()
    for weight in network.parameters():
        if is_halved and weight.ndim == 2 and not weight.requires_grad:
            weight.data = weight.data.bfloat16()
    steps = batches(list(map(len, pieces)), epochs)
    optimiser = torch.optim.AdamW(trained.values(), RATE)
    schedule = get_linear_schedule_with_warmup(optimiser, len(steps) // 20, len(steps))

    folder.mkdir(exist_ok=True)
    checkpoint = folder / "checkpoint.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])

    losses = []
    for step, batch in list(enumerate(steps, 1))[schedule.last_epoch :]:
        inputs = tokenizer.pad({"input_ids": [pieces[at] for at in batch]}, pad_to_multiple_of=4, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16, enabled=is_halved):
            loss = network(**inputs, labels=torch.tensor([labels.index(examples[at].label) for at in batch])).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % SAVE_EVERY == 0:
            state = {"weights": trained, "optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(f"step {step} of {len(steps)}, loss {sum(losses) / len(losses):.3f}", flush=True)
            losses.clear()
    network.float().merge_and_unload().save_pretrained(folder)
    tokenizer.save_pretrained(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the tuned model")
    parser.add_argument("--encoder", default="FacebookAI/roberta-base")
    parser.add_argument("--epochs", type=int, default=1)
    tune(**vars(parser.parse_args()))
