#!/bin/sh
# Gradescope runs this once, to build the image.
set -eu
apt-get update
apt-get install -y --no-install-recommends openjdk-17-jdk-headless
