"""The lessons' formulas: arrays in, arrays out. Read them in this order.

vectors                          What all the others use. `arrays` and `ranges` check their input
encoding                         Lesson 01
heightmaps                       Lesson 02
frames, sampling                 Lessons 03 and 05
lighting                         Lesson 04
mesh                             Lesson 06
baking                           Lesson 07, with `raster`, `rays` and `box_tree`
tangents                         Lesson 07: MikkTSpace, with `fans` and `float32`
compression, mipmaps             Lesson 08, with `blocks`
shading                          Lesson 11
parallax                         Lesson 12
slopes, blending, triplanar      Lesson 13
"""
