<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-escapade">
    <comment>Escapade scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="escapade"/>
    <glob pattern="*.escapade"/>
  </mime-type>
</mime-info>
