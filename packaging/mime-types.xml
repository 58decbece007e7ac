<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <comment xml:lang="es">Patrón del juego de la vida (RLE)</comment>
    <comment xml:lang="zh_CN">生命游戏图案（RLE）</comment>
    <sub-class-of type="text/plain"/>
    <!-- The system's own image/rle has the same pattern, with the usual weight of 50. -->
    <glob pattern="*.rle" weight="60"/>
    <magic><match type="string" offset="0" value="#CXRLE"/></magic>
  </mime-type>
  <mime-type type="text/x-life-plaintext">
    <comment>Life pattern (plaintext)</comment>
    <comment xml:lang="es">Patrón del juego de la vida (texto plano)</comment>
    <comment xml:lang="zh_CN">生命游戏图案（纯文本）</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="text/x-life">
    <comment>Life pattern (Life 1.05 or 1.06)</comment>
    <comment xml:lang="es">Patrón del juego de la vida (Life 1.05 o 1.06)</comment>
    <comment xml:lang="zh_CN">生命游戏图案（Life 1.05 或 1.06）</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <magic><match type="string" offset="0" value="#Life 1.0"/></magic>
  </mime-type>
  <mime-type type="text/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <comment xml:lang="es">Patrón del juego de la vida (macrocell)</comment>
    <comment xml:lang="zh_CN">生命游戏图案（macrocell）</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mc"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="text/x-life-mcell">
    <comment>Cellular automaton pattern (MCell)</comment>
    <comment xml:lang="es">Patrón de autómata celular (MCell)</comment>
    <comment xml:lang="zh_CN">元胞自动机图案（MCell）</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mcl"/>
    <magic><match type="string" offset="0" value="#MCell"/></magic>
  </mime-type>
  <mime-type type="application/x-lifeforms-lesson">
    <comment>Lifeforms lesson</comment>
    <comment xml:lang="es">Lección de Lifeforms</comment>
    <comment xml:lang="zh_CN">Lifeforms 课程</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lesson"/>
    <magic><match type="string" offset="0:64" value="kind = &quot;Lifeforms lesson&quot;"/></magic>
  </mime-type>
</mime-info>
