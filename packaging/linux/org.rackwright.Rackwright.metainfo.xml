<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.rackwright.Rackwright</id>
  <name>Rackwright</name>
  <summary>Size, rack, check and price GPU datacenters</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Rackwright matches AI workloads to accelerators, lays them out in racks and on the floor, and checks power,
      cooling and structure in every single failure. What is not known is reported as not assessed.
    </p>
    <ul>
      <li>Open an inventory from a spreadsheet, and drag new servers into its racks</li>
      <li>Compare systems in a decision matrix, and owning against renting</li>
      <li>Print readiness audits, client proposals and install packs</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.rackwright.Rackwright.desktop</launchable>
  <provides>
    <binary>rackwright</binary>
    <binary>rackwright-cli</binary>
    <mediatype>application/x-rackplan</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.1.0" date="2027-01-01"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
