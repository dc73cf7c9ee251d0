"""VASSAL's modules: one of ours with every part that is read, or a real one."""

from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from tests.fuzz.importing import PICTURES, SAMPLES, damaged_xml, damaged_zip, imports

LAYER = "emb2;;2;A;;2;;;2;;;;1;false;3;-4;a.png,b.svg;One,+Two;true;;;;false;;1;1;false;;;;;1.5"
OURS = fromstring(f"""<VASSAL.build.GameModule name="Birds" description="Sing">
<PlayerRoster><entry>Red</entry><entry>Blue</entry></PlayerRoster>
<PrototypeDefinition name="p">+/null/obs;70;c;Flip\t{LAYER}\\\tpiece;;;;/null;\t2\\\t</PrototypeDefinition>
<Map edgeWidth="5"><BoardPicker><setup>MapBoardPicker\tb/rev\t0\t0\tc\t1\t0</setup>
  <Board name="b" width="200" height="100" color="1,2,3"><SquareGrid dx="40" dy="40" x0="5" visible="true"/>
  </Board>
  <Board name="c" image="b.svg"><ZonedGrid><Zone name="z" path="0,0;90,0;90,90">
    <HexGrid dx="30" dy="35" x0="0" y0="4" sideways="true"/></Zone>
    <RegionGrid snapto="true"><Region name="r" originx="4" originy="5"/></RegionGrid></ZonedGrid></Board>
  </BoardPicker>
  <DrawPile name="Deck" owningBoard="b" x="9" y="9" width="30" faceDown="Always" shuffle="Always">
    <CardSlot entryName="Owl">+/null/prototype;p\tpiece;;;a.png;Owl/\tnull;0;0;1</CardSlot></DrawPile>
  <SetupStack owningBoard="c" useGridLocation="true" location="r" x="1" y="2">
    <PieceSlot entryName="Jay" width="25" height="25"
      >+/null/rotate;6\tmark;Side,Cost\\\timmob;n;V\\\\\tpiece;;;lost;Jay/2\tRed,3\\\t</PieceSlot></SetupStack>
</Map>
<PlayerHand side="Red"><BoardPicker><Board name="h" width="90" height="50"/></BoardPicker></PlayerHand>
<PrivateMap side="Blue"><BoardPicker><Board name="m" image="lost"/></BoardPicker>
  <DrawPile name="Own" x="3" y="3" faceDown="Never"/></PrivateMap>
<PieceWindow><PieceSlot>+/null/emb;A;;;;;;0;0;a.png,On\tpiece;;;c.gif;Tit/-1\t</PieceSlot></PieceWindow>
<DiceButton name="2d6" nDice="2" nSides="6"/>
<SpecialDiceButton name="Odd"><SpecialDie><SpecialDieFace text="Hit" icon="a.png"/>
  <SpecialDieFace value="0"/></SpecialDie></SpecialDiceButton>
</VASSAL.build.GameModule>""")
REAL = [
    fromstring(ZipFile(path).read(name))
    for path in sorted(SAMPLES.glob("vassal/*.vmod"))
    for name in ZipFile(path).namelist()
    if name.startswith("buildFile")
]


def case(random):
    root = random.choice(REAL) if REAL and random.random() < 0.1 else OURS
    members = {"buildFile.xml": damaged_xml(random, root)}
    members |= {f"images/{name}": data for name, data in PICTURES.items()}
    imports("game.vmod", damaged_zip(random, members))
