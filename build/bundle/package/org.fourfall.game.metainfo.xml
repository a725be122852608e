<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fourfall.game</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Fourfall</name>
  <summary>Four in a row, in three dimensions</summary>
  <summary xml:lang="de">Vier in einer Reihe, in drei Dimensionen</summary>
  <summary xml:lang="ja">立体四目並べ</summary>
  <developer_name>The Fourfall authors</developer_name>
  <description>
    <p>Drop balls onto sixteen pegs, and be the first with four in a line through the cube. Play
      ten opponents, or a friend at the same screen or by link. A coach shows where a game was lost.</p>
    <p xml:lang="de">Lass Kugeln auf sechzehn Stäbe fallen und bring zuerst vier in eine Reihe durch
      den Würfel. Spiel gegen zehn Gegner oder mit Freunden, am selben Bildschirm oder per Link. Ein
      Trainer zeigt dir, wo eine Partie verloren ging.</p>
    <p xml:lang="ja">16 本の棒に玉を落とし、立方体の中で先に 4 つを一直線に並べましょう。10 人の対戦相手のほか、同じ画面やリンクで友だちとも対局できます。どこで負けたかはコーチが教えます。</p>
  </description>
  <launchable type="desktop-id">fourfall.desktop</launchable>
  <provides>
    <binary>fourfall</binary>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
  $homepage
</component>
