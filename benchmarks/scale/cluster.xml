<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- One rank a node, 100 Gbit/s links, and 1.5 us from any node to any other. -->
<platform version="4.1">
  <cluster id="cluster" prefix="node" suffix="" radical="0-4095" speed="1Gf" bw="12.5GBps" lat="0.75us"/>
</platform>
