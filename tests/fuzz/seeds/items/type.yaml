manufacturer: Example
model: Server 2U
slug: example-server-2u
u_height: 2
is_full_depth: true
weight: 28
weight_unit: kg
airflow: front-to-rear
power-ports:
  - {name: PSU1, type: iec-60320-c14, maximum_draw: 1100}
  - {name: PSU2, type: iec-60320-c14, maximum_draw: 1100}
interfaces:
  - {name: eth0, type: 100gbase-x-qsfp28}
