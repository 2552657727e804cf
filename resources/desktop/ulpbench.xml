<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ulpbench-run">
    <comment>Ulpbench runs</comment>
    <icon name="ulpbench"/>
    <glob pattern="*.ulprun"/>
  </mime-type>
</mime-info>
