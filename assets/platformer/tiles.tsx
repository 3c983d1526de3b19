<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="320" columns="20">
 <image source="tiles.png" width="320" height="256" />
 <tile id="67" type="earth deep" />
 <tile id="68" type="earth deep" />
 <tile id="69" type="earth deep" />
 <tile id="70" type="earth deep" />
 <tile id="71" type="earth edge" />
 <tile id="72" type="earth edge" />
 <tile id="73" type="earth edge" />
 <tile id="74" type="earth edge" />
 <tile id="75" type="earth edge" />
 <tile id="76" type="earth edge" />
 <tile id="77" type="earth edge" />
 <tile id="78" type="earth edge" />
 <tile id="79" type="earth deep" />
 <tile id="80" type="earth deep" />
 <tile id="81" type="earth deep" />
 <tile id="82" type="earth deep" />
 <tile id="83" type="earth deep" />
 <tile id="84" type="earth deep" />
 <tile id="85" type="earth deep" />
 <tile id="86" type="earth deep" />
 <tile id="87" type="earth edge" />
 <tile id="88" type="earth edge" />
 <tile id="89" type="earth edge" />
 <tile id="90" type="earth edge" />
 <tile id="91" type="earth edge" />
 <tile id="92" type="earth edge" />
 <tile id="93" type="earth edge" />
 <tile id="94" type="earth edge" />
 <tile id="95" type="earth edge" />
 <tile id="96" type="earth edge" />
 <tile id="97" type="earth edge" />
 <tile id="98" type="earth edge" />
 <tile id="99" type="earth edge" />
 <tile id="100" type="earth edge" />
 <tile id="101" type="earth edge" />
 <tile id="102" type="earth edge" />
 <tile id="103" type="earth edge" />
 <tile id="104" type="earth edge" />
 <tile id="105" type="earth edge" />
 <tile id="106" type="earth edge" />
 <tile id="107" type="earth edge" />
 <tile id="108" type="earth edge" />
 <tile id="109" type="earth edge" />
 <tile id="110" type="earth edge" />
 <tile id="111" type="earth edge" />
 <tile id="112" type="earth edge" />
 <tile id="113" type="earth edge" />
 <tile id="114" type="earth edge" />
 <tile id="115" type="earth edge" />
 <tile id="116" type="earth edge" />
 <tile id="117" type="earth edge" />
 <tile id="118" type="earth edge" />
 <tile id="119" type="earth edge" />
 <tile id="120" type="earth edge" />
 <tile id="121" type="earth edge" />
 <tile id="122" type="earth edge" />
 <tile id="123" type="earth edge" />
 <tile id="124" type="earth edge" />
 <tile id="125" type="earth edge" />
 <tile id="126" type="earth edge" />
 <tile id="127" type="earth edge" />
 <tile id="128" type="earth edge" />
 <tile id="129" type="earth edge" />
 <tile id="130" type="earth top" />
 <tile id="131" type="earth top" />
 <tile id="132" type="earth top" />
 <tile id="133" type="earth top" />
 <tile id="134" type="earth top" />
 <tile id="135" type="earth top" />
 <tile id="136" type="earth top" />
 <tile id="137" type="earth top" />
 <tile id="138" type="earth top" />
 <tile id="139" type="earth top" />
 <tile id="140" type="earth top" />
 <tile id="141" type="earth top" />
 <tile id="142" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="143" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="144" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="145" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="146" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="147" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="148" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="149" type="earth top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="150" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="151" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="152" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="153" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="154" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="155" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="156" type="earth top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="157" type="earth top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="158" type="earth top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="159" type="earth top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="160" type="earth top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="161" type="earth top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="162">
  <objectgroup>
   <object id="1" x="0" y="0" width="16" height="6" />
  </objectgroup>
 </tile>
 <tile id="163">
  <objectgroup>
   <object id="1" x="0" y="0" width="16" height="6" />
  </objectgroup>
 </tile>
 <tile id="164">
  <objectgroup>
   <object id="1" x="0" y="0" width="16" height="6" />
  </objectgroup>
 </tile>
 <tile id="166" type="rock deep" />
 <tile id="167" type="rock deep" />
 <tile id="168" type="rock deep" />
 <tile id="169" type="rock deep" />
 <tile id="170" type="rock roof" />
 <tile id="171" type="rock roof" />
 <tile id="172" type="rock roof" />
 <tile id="173" type="rock roof" />
 <tile id="174" type="rock edge" />
 <tile id="175" type="rock edge" />
 <tile id="176" type="rock edge" />
 <tile id="177" type="rock edge" />
 <tile id="178" type="rock roof" />
 <tile id="179" type="rock roof" />
 <tile id="180" type="rock roof" />
 <tile id="181" type="rock roof" />
 <tile id="182" type="rock roof" />
 <tile id="183" type="rock roof" />
 <tile id="184" type="rock edge" />
 <tile id="185" type="rock edge" />
 <tile id="186" type="rock edge" />
 <tile id="187" type="rock edge" />
 <tile id="188" type="rock roof" />
 <tile id="189" type="rock roof" />
 <tile id="190" type="rock roof" />
 <tile id="191" type="rock roof" />
 <tile id="192" type="rock deep" />
 <tile id="193" type="rock deep" />
 <tile id="194" type="rock deep" />
 <tile id="195" type="rock deep" />
 <tile id="196" type="rock edge" />
 <tile id="197" type="rock edge" />
 <tile id="198" type="rock edge" />
 <tile id="199" type="rock edge" />
 <tile id="200" type="rock edge" />
 <tile id="201" type="rock edge" />
 <tile id="202" type="rock edge" />
 <tile id="203" type="rock edge" />
 <tile id="204" type="rock edge" />
 <tile id="205" type="rock edge" />
 <tile id="206" type="rock edge" />
 <tile id="207" type="rock edge" />
 <tile id="208" type="rock edge" />
 <tile id="209" type="rock edge" />
 <tile id="210" type="rock edge" />
 <tile id="211" type="rock edge" />
 <tile id="212" type="rock edge" />
 <tile id="213" type="rock edge" />
 <tile id="214" type="rock edge" />
 <tile id="215" type="rock edge" />
 <tile id="216" type="rock edge" />
 <tile id="217" type="rock edge" />
 <tile id="218" type="rock edge" />
 <tile id="219" type="rock edge" />
 <tile id="220" type="rock edge" />
 <tile id="221" type="rock edge" />
 <tile id="222" type="rock edge" />
 <tile id="223" type="rock edge" />
 <tile id="224" type="rock top" />
 <tile id="225" type="rock top" />
 <tile id="226" type="rock top" />
 <tile id="227" type="rock top" />
 <tile id="228" type="rock top" />
 <tile id="229" type="rock top" />
 <tile id="230" type="rock top" />
 <tile id="231" type="rock top" />
 <tile id="232" type="rock top" />
 <tile id="233" type="rock top" />
 <tile id="234" type="rock top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="235" type="rock top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="236" type="rock top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="237" type="rock top">
  <properties>
   <property name="left" type="float" value="0" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="238" type="rock top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="239" type="rock top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="240" type="rock top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="241" type="rock top">
  <properties>
   <property name="left" type="float" value="8" />
   <property name="right" type="float" value="16" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="242" type="rock top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="243" type="rock top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="0" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="244" type="rock top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="245" type="rock top">
  <properties>
   <property name="left" type="float" value="16" />
   <property name="right" type="float" value="8" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="246" type="ruin deep" />
 <tile id="247" type="ruin deep" />
 <tile id="248" type="ruin deep" />
 <tile id="249" type="ruin deep" />
 <tile id="250" type="ruin edge" />
 <tile id="251" type="ruin edge" />
 <tile id="252" type="ruin edge" />
 <tile id="253" type="ruin edge" />
 <tile id="254" type="ruin edge" />
 <tile id="255" type="ruin edge" />
 <tile id="256" type="ruin edge" />
 <tile id="257" type="ruin edge" />
 <tile id="258" type="ruin edge" />
 <tile id="259" type="ruin edge" />
 <tile id="260" type="ruin edge" />
 <tile id="261" type="ruin edge" />
 <tile id="262" type="ruin edge" />
 <tile id="263" type="ruin edge" />
 <tile id="264" type="ruin edge" />
 <tile id="265" type="ruin edge" />
 <tile id="266" type="ruin edge" />
 <tile id="267" type="ruin edge" />
 <tile id="268" type="ruin top" />
 <tile id="269" type="ruin top" />
 <tile id="270" type="ruin top" />
 <tile id="271" type="ruin top" />
 <tile id="272" type="ruin top" />
 <tile id="273" type="ruin top" />
 <tile id="274" type="ruin top" />
 <tile id="275" type="ruin top" />
 <tile id="276" type="ruin top" />
 <tile id="277" type="ruin top" />
 <tile id="278" type="ruin top" />
 <tile id="279" type="ruin top" />
 <tile id="280" type="ruin top" />
 <tile id="281" type="ruin top" />
 <tile id="282" type="ruin top" />
 <tile id="283" type="ruin top" />
 <tile id="284" type="ruin top" />
 <tile id="285" type="ruin top" />
 <tile id="289">
  <animation>
   <frame tileid="289" duration="70" />
   <frame tileid="290" duration="70" />
   <frame tileid="291" duration="70" />
   <frame tileid="292" duration="70" />
  </animation>
 </tile>
 <tile id="293">
  <animation>
   <frame tileid="293" duration="70" />
   <frame tileid="294" duration="70" />
   <frame tileid="295" duration="70" />
   <frame tileid="296" duration="70" />
  </animation>
 </tile>
 <tile id="297">
  <animation>
   <frame tileid="297" duration="70" />
   <frame tileid="298" duration="70" />
   <frame tileid="299" duration="70" />
   <frame tileid="300" duration="70" />
  </animation>
 </tile>
 <tile id="301">
  <animation>
   <frame tileid="301" duration="70" />
   <frame tileid="302" duration="70" />
   <frame tileid="303" duration="70" />
   <frame tileid="304" duration="70" />
  </animation>
 </tile>
 <tile id="305">
  <animation>
   <frame tileid="305" duration="70" />
   <frame tileid="306" duration="70" />
   <frame tileid="307" duration="70" />
   <frame tileid="308" duration="70" />
  </animation>
 </tile>
 <tile id="309">
  <animation>
   <frame tileid="309" duration="70" />
   <frame tileid="310" duration="70" />
   <frame tileid="311" duration="70" />
   <frame tileid="312" duration="70" />
  </animation>
 </tile>
 <tile id="313">
  <animation>
   <frame tileid="313" duration="160" />
   <frame tileid="314" duration="160" />
   <frame tileid="315" duration="160" />
   <frame tileid="316" duration="160" />
  </animation>
 </tile>
</tileset>
