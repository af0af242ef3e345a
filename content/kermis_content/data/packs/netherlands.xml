<?xml version="1.0" encoding="UTF-8"?>
<pack title="The Netherlands">
  <question>
    <text>What is the capital of the Netherlands?</text>
    <answer right="yes">Amsterdam</answer>
    <answer>Rotterdam</answer>
    <answer>The Hague</answer>
    <answer>Utrecht</answer>
  </question>
  <question>
    <text>In which city does the Dutch parliament meet?</text>
    <answer right="yes">The Hague</answer>
    <answer>Amsterdam</answer>
    <answer>Utrecht</answer>
    <answer>Rotterdam</answer>
  </question>
  <question>
    <text>What are the colours of the Dutch flag, from top to bottom?</text>
    <answer right="yes">Red, white, blue</answer>
    <answer>Blue, white, red</answer>
    <answer>Red, blue, white</answer>
    <answer>White, blue, red</answer>
  </question>
  <question>
    <text>Which colour do Dutch sports fans famously wear?</text>
    <answer right="yes">Orange</answer>
    <answer>Purple</answer>
    <answer>Green</answer>
    <answer>Yellow</answer>
  </question>
  <question>
    <text>What is the Dutch national anthem called?</text>
    <answer right="yes">Wilhelmus</answer>
    <answer>Brabançonne</answer>
    <answer>Marseillaise</answer>
    <answer>Gaudeamus</answer>
  </question>
  <question>
    <text>Which money did the Dutch use just before the euro?</text>
    <answer right="yes">The guilder</answer>
    <answer>The franc</answer>
    <answer>The crown</answer>
    <answer>The shilling</answer>
  </question>
  <question>
    <text>Which country lies east of the Netherlands?</text>
    <answer right="yes">Germany</answer>
    <answer>France</answer>
    <answer>Denmark</answer>
    <answer>Luxembourg</answer>
  </question>
  <question>
    <text>On which sea is the beach of Scheveningen?</text>
    <answer right="yes">The North Sea</answer>
    <answer>The Baltic Sea</answer>
    <answer>The Wadden Sea</answer>
    <answer>The Irish Sea</answer>
  </question>
  <question>
    <text>Which province is mostly land won from the sea in the 20th century?</text>
    <answer right="yes">Flevoland</answer>
    <answer>Friesland</answer>
    <answer>Gelderland</answer>
    <answer>Overijssel</answer>
  </question>
  <question>
    <text>What is the capital of Limburg?</text>
    <answer right="yes">Maastricht</answer>
    <answer>Roermond</answer>
    <answer>Heerlen</answer>
    <answer>Venlo</answer>
  </question>
  <question>
    <text>What is the capital of Friesland?</text>
    <answer right="yes">Leeuwarden</answer>
    <answer>Harlingen</answer>
    <answer>Heerenveen</answer>
    <answer>Drachten</answer>
  </question>
  <question>
    <text>What is the capital of Zeeland?</text>
    <answer right="yes">Middelburg</answer>
    <answer>Vlissingen</answer>
    <answer>Terneuzen</answer>
    <answer>Zierikzee</answer>
  </question>
  <question>
    <text>Which province has most of the stone tombs called hunebedden?</text>
    <answer right="yes">Drenthe</answer>
    <answer>Zeeland</answer>
    <answer>Limburg</answer>
    <answer>Utrecht</answer>
  </question>
  <question>
    <text>Which of these is a Wadden Island?</text>
    <answer right="yes">Texel</answer>
    <answer>Marken</answer>
    <answer>Urk</answer>
    <answer>Tholen</answer>
  </question>
  <question>
    <text>What was the IJsselmeer part of before it was dammed?</text>
    <answer right="yes">The Zuiderzee</answer>
    <answer>The Biesbosch</answer>
    <answer>The Oosterschelde</answer>
    <answer>The Dollard</answer>
  </question>
  <question>
    <text>What is a polder?</text>
    <answer right="yes">Drained land within dykes</answer>
    <answer>A hill built against floods</answer>
    <answer>A flat boat for canals</answer>
    <answer>A bridge that swings open</answer>
  </question>
  <question>
    <text>What were the windmills of Kinderdijk built to do?</text>
    <answer right="yes">Pump water</answer>
    <answer>Grind grain</answer>
    <answer>Saw wood</answer>
    <answer>Press oil</answer>
  </question>
  <question>
    <text>In which year did the flood that led to the Delta Works strike?</text>
    <answer right="yes">1953</answer>
    <answer>1916</answer>
    <answer>1937</answer>
    <answer>1976</answer>
  </question>
  <question>
    <text>Which river gave Amsterdam its name?</text>
    <answer right="yes">The Amstel</answer>
    <answer>The Maas</answer>
    <answer>The IJssel</answer>
    <answer>The Waal</answer>
  </question>
  <question>
    <text>In which city is the Erasmus Bridge?</text>
    <answer right="yes">Rotterdam</answer>
    <answer>Amsterdam</answer>
    <answer>Nijmegen</answer>
    <answer>Groningen</answer>
  </question>
  <question>
    <text>In which city is the Dom Tower?</text>
    <answer right="yes">Utrecht</answer>
    <answer>Haarlem</answer>
    <answer>Leiden</answer>
    <answer>Zwolle</answer>
  </question>
  <question>
    <text>What is Schiphol?</text>
    <answer right="yes">An airport</answer>
    <answer>A shipyard</answer>
    <answer>A castle</answer>
    <answer>A stadium</answer>
  </question>
  <question>
    <text>Which flowers is the Keukenhof best known for?</text>
    <answer right="yes">Tulips</answer>
    <answer>Roses</answer>
    <answer>Sunflowers</answer>
    <answer>Poppies</answer>
  </question>
  <question>
    <text>Which theme park is home to Holle Bolle Gijs?</text>
    <answer right="yes">Efteling</answer>
    <answer>Walibi</answer>
    <answer>Duinrell</answer>
    <answer>Toverland</answer>
  </question>
  <question>
    <text>What is Madurodam?</text>
    <answer right="yes">A miniature city</answer>
    <answer>A flood barrier</answer>
    <answer>A cheese market</answer>
    <answer>A royal palace</answer>
  </question>
  <question>
    <text>Who painted The Night Watch?</text>
    <answer right="yes">Rembrandt van Rijn</answer>
    <answer>Johannes Vermeer</answer>
    <answer>Vincent van Gogh</answer>
    <answer>Frans Hals</answer>
  </question>
  <question>
    <text>Who painted Girl with a Pearl Earring?</text>
    <answer right="yes">Johannes Vermeer</answer>
    <answer>Rembrandt van Rijn</answer>
    <answer>Judith Leyster</answer>
    <answer>Jan Steen</answer>
  </question>
  <question>
    <text>Who painted The Potato Eaters?</text>
    <answer right="yes">Vincent van Gogh</answer>
    <answer>Piet Mondrian</answer>
    <answer>Karel Appel</answer>
    <answer>Hieronymus Bosch</answer>
  </question>
  <question>
    <text>Who is known for black grids with red, yellow and blue blocks?</text>
    <answer right="yes">Piet Mondrian</answer>
    <answer>Karel Appel</answer>
    <answer>Frans Hals</answer>
    <answer>Jan Steen</answer>
  </question>
  <question>
    <text>Which Dutch artist drew impossible staircases?</text>
    <answer right="yes">M. C. Escher</answer>
    <answer>Dick Bruna</answer>
    <answer>Anton Pieck</answer>
    <answer>Jan Toorop</answer>
  </question>
  <question>
    <text>What kind of animal is Miffy, or Nijntje?</text>
    <answer right="yes">A rabbit</answer>
    <answer>A mouse</answer>
    <answer>A kitten</answer>
    <answer>A bear</answer>
  </question>
  <question>
    <text>Which city is famous for blue and white pottery?</text>
    <answer right="yes">Delft</answer>
    <answer>Breda</answer>
    <answer>Assen</answer>
    <answer>Tilburg</answer>
  </question>
  <question>
    <text>In which city did Anne Frank write her diary?</text>
    <answer right="yes">Amsterdam</answer>
    <answer>Rotterdam</answer>
    <answer>Frankfurt</answer>
    <answer>Antwerp</answer>
  </question>
  <question>
    <text>Which country did the Dutch fight in the Eighty Years' War?</text>
    <answer right="yes">Spain</answer>
    <answer>France</answer>
    <answer>Sweden</answer>
    <answer>Denmark</answer>
  </question>
  <question>
    <text>Which city was once called New Amsterdam?</text>
    <answer right="yes">New York</answer>
    <answer>Boston</answer>
    <answer>Cape Town</answer>
    <answer>Chicago</answer>
  </question>
  <question>
    <text>What did Hugo de Groot hide in to escape from Loevestein Castle?</text>
    <answer right="yes">A book chest</answer>
    <answer>A beer barrel</answer>
    <answer>A hay cart</answer>
    <answer>A flour sack</answer>
  </question>
  <question>
    <text>Which moon of Saturn did Christiaan Huygens discover?</text>
    <answer right="yes">Titan</answer>
    <answer>Rhea</answer>
    <answer>Mimas</answer>
    <answer>Dione</answer>
  </question>
  <question>
    <text>Which instrument made Antoni van Leeuwenhoek famous?</text>
    <answer right="yes">The microscope</answer>
    <answer>The telescope</answer>
    <answer>The thermometer</answer>
    <answer>The stethoscope</answer>
  </question>
  <question>
    <text>In which city was Philips founded?</text>
    <answer right="yes">Eindhoven</answer>
    <answer>Enschede</answer>
    <answer>Groningen</answer>
    <answer>Rotterdam</answer>
  </question>
  <question>
    <text>On which date is Dutch Liberation Day?</text>
    <answer right="yes">5 May</answer>
    <answer>4 May</answer>
    <answer>27 April</answer>
    <answer>5 December</answer>
  </question>
  <question>
    <text>From which country does Sinterklaas sail to the Netherlands?</text>
    <answer right="yes">Spain</answer>
    <answer>Italy</answer>
    <answer>Finland</answer>
    <answer>Norway</answer>
  </question>
  <question>
    <text>What is hagelslag?</text>
    <answer right="yes">Sprinkles for bread</answer>
    <answer>A game on ice</answer>
    <answer>A thick pea soup</answer>
    <answer>A dance in clogs</answer>
  </question>
  <question>
    <text>What is inside a stroopwafel?</text>
    <answer right="yes">Caramel syrup</answer>
    <answer>Almond paste</answer>
    <answer>Whipped cream</answer>
    <answer>Cherry jam</answer>
  </question>
  <question>
    <text>What is the Dutch sweet called drop?</text>
    <answer right="yes">Liquorice</answer>
    <answer>Marzipan</answer>
    <answer>Peppermint</answer>
    <answer>Nougat</answer>
  </question>
  <question>
    <text>On which night do the Dutch traditionally eat oliebollen?</text>
    <answer right="yes">New Year's Eve</answer>
    <answer>Christmas Eve</answer>
    <answer>Midsummer Night</answer>
    <answer>King's Night</answer>
  </question>
  <question>
    <text>How many cities do skaters pass in the Elfstedentocht?</text>
    <answer right="yes">11</answer>
    <answer>7</answer>
    <answer>12</answer>
    <answer>15</answer>
  </question>
  <question>
    <text>What do you use to cross a ditch in the sport of fierljeppen?</text>
    <answer right="yes">A long pole</answer>
    <answer>A thick rope</answer>
    <answer>A small raft</answer>
    <answer>A narrow plank</answer>
  </question>
  <question>
    <text>What is a kermis?</text>
    <answer right="yes">A travelling funfair</answer>
    <answer>A church tower</answer>
    <answer>A wooden shoe</answer>
    <answer>A Christmas cake</answer>
  </question>
</pack>
