"""The least that a pygame program can do to show a frame: what start-up is measured against."""

import os
import time

import pygame

# As the game does. Starting OpenGL would slow this window and flatter the game.
os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
pygame.display.init()
window = pygame.Window("bare", (1280, 720), resizable=True)
while all(event.type != pygame.QUIT for event in pygame.event.get()):
    window.get_surface().fill("navy")
    window.flip()
    time.sleep(1 / 60)
