# Sixteen DGX H100 into a made-up room of twenty racks, which its inventory records.
name: Hall 1 retrofit
inventory: hall-1.csv
hardware:
  - {type: dgx-h100, count: 16}
site:
  name: Hall 1
  code: iec
  it_power_kw: 300
  air_cooling_kw: 240 # four 80 kW coolers, one of them spare
  liquid_cooling_kw: 0
  racks:
    units: 42
    air_cooling_kw: 25
    max_kg: 900
    feeds: {count: 2, volts: 400, amps: 32, phases: 3}
