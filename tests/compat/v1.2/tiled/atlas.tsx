<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="atlas" tilewidth="4" tileheight="4" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="atlas.png" trans="ff00ff" width="12" height="12"/>
</tileset>
