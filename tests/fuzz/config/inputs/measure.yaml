target: linux-x64
measure:
  folder: app
  build: [./configure, make -j4]
  run: ./app input.txt
  profile: on
  repeats: 5
  timeout: 60
