"""The yardstick: open a window, then fill and flip it 30 times a second. Prints when its first frame was up."""

import sys
import time

import pygame

pygame.display.init()
screen = pygame.display.set_mode((1920, 1080))
screen.fill((15, 22, 44))
pygame.display.flip()
print(time.monotonic(), flush=True)

clock, frames, cpu = pygame.Clock(), [], time.process_time()
for frame in range(30 * int(sys.argv[1])):
    clock.tick(30)
    pygame.event.get()
    began = time.perf_counter()
    screen.fill((frame % 256, 22, 44))
    pygame.display.flip()
    frames.append(time.perf_counter() - began)
if frames:
    import json

    from tools.bench.memory import resident_megabytes

    print(json.dumps({"cpu": time.process_time() - cpu, "frames": frames, "memory": resident_megabytes()}))
