"""What is wrong with a learner's renderer, judged by what it draws of the test scene.

fit            Which mistakes, if any, give that picture
shader         The picture as the shader lab has it: each pixel's normal
screenshot     The picture as a screenshot has it: `marks` finds the kit, and `light` its colors
sentences      The verdict in words
"""
