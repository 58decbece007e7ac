<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.lifeforms.Lifeforms</id>
  <name>Lifeforms</name>
  <summary>Draw, run and explore Conway's Game of Life</summary>
  <summary xml:lang="es">Dibuja, ejecuta y explora el juego de la vida de Conway</summary>
  <summary xml:lang="zh_CN">绘制、运行并探索康威生命游戏</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Draw cells, choose a game and press Start. Lifeforms runs Conway's Life and other cellular
      automata in worlds of any size, and can go back in time as well as forward.
    </p>
    <p xml:lang="es">
      Dibuja células, elige un juego y pulsa Iniciar. Lifeforms ejecuta el juego de la vida de Conway
      y otros autómatas celulares en mundos de cualquier tamaño, y puede avanzar y retroceder en el tiempo.
    </p>
    <p xml:lang="zh_CN">画出细胞，选择一个游戏，然后按“开始”。Lifeforms 能在任意大小的世界中运行康威生命游戏和其他元胞自动机，时间既能前进，也能倒退。</p>
    <p>
      It names the objects on the board, forecasts how a pattern will end, and explains why each
      cell lives or dies. A library of classic patterns is built in.
    </p>
    <p xml:lang="es">
      Nombra los objetos del tablero, pronostica cómo acabará un patrón y explica por qué vive o muere
      cada célula. Incluye una biblioteca de patrones clásicos.
    </p>
    <p xml:lang="zh_CN">它能说出棋盘上各个物体的名称，预测图案的结局，并解释每个细胞为何存活或死亡。程序内置经典图案库。</p>
  </description>
  <launchable type="desktop-id">lifeforms.desktop</launchable>
  <provides>
    <binary>lifeforms</binary>
    <binary>lifeforms-cli</binary>
    <mediatype>text/x-life-rle</mediatype>
    <mediatype>text/x-life-plaintext</mediatype>
    <mediatype>text/x-life</mediatype>
    <mediatype>text/x-life-macrocell</mediatype>
    <mediatype>text/x-life-mcell</mediatype>
    <mediatype>application/x-lifeforms-lesson</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <!-- packaging/build-deb adds the release, with the version in Cargo.toml. -->
</component>
